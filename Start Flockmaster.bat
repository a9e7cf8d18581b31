@echo off
rem Double-click this on Windows. It starts the site, and opens it in the browser.
setlocal
title Flockmaster
pushd "%~dp0"
if not exist serve goto packed

rem Windows has a "python" that only points to its store, so each must answer with code 7.
set "check=import sys; sys.exit(7 if sys.version_info >= (3, 11) else 1)"
set "python=.venv\Scripts\python.exe"
%python% -c "%check%" >nul 2>&1
if %errorlevel% == 7 goto run
set "python=py -3"
%python% -c "%check%" >nul 2>&1
if %errorlevel% == 7 goto run
set "python=python"
%python% -c "%check%" >nul 2>&1
if %errorlevel% == 7 goto run

echo Flockmaster needs Python 3.11 or newer, which is free.
echo.
echo 1. Open https://www.python.org/downloads/ and download Python for Windows, 64-bit.
echo 2. Install it with the usual choices.
echo 3. Double-click this file again.
goto failed

:packed
echo Unpack the zip file first: right-click it, and choose Extract All.
echo Then double-click this file in the new folder.
goto failed

:run
echo Keep this window open while you use Flockmaster. Closing it stops the site.
%python% serve --open %*
if not errorlevel 1 exit /b 0

:failed
echo.
pause
exit /b 1
