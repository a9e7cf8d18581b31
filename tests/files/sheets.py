"""Helpers that build spreadsheets and upload them."""

import io
import re
import zipfile
from html import unescape

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.files.imports.ranking import RankingImporter
from tournaments.files.imports.table import Choices, check_columns, table_in


def upload(api, path, content, **options):
    data = content.encode() if isinstance(content, str) else content
    body = {"file": SimpleUploadedFile("list.csv", data), **options}
    return api.post(f"/api/v1/{path}/import/", body, format="multipart")


def causes(response):
    assert response.status_code == 400, response.content
    return response.json()["fields"]["file"]


def xlsx(rows=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in (sheets or {"Sheet": rows}).items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, part in parts.items():
            packed.writestr(name, part)
    return out.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def ods_row(*cells, rows=1, columns=1):
    filled = 'office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    start = f'<table:table-cell table:number-columns-repeated="{columns}" '
    inner = "".join(start + (filled.format(cell) if cell else "/>") for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{inner}</table:table-row>'


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="One">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def read(content, shape=RankingImporter.shape, **choices):
    """Returns the checked table. In text, " | " stands for a tab."""
    data = content.replace(" | ", "\t").encode() if isinstance(content, str) else content
    table = table_in(data, "", shape, Choices(**choices))
    check_columns(table, shape)
    return table


def column(table, key="name"):
    return [line.get(key) for line in table.lines()]


def skipped(table):
    return [number for number, _cells in table.skipped]


def submit(web, shown, **changes):
    """Send a preview's form back, as a browser would."""
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', shown.text)
    form = {name: unescape(value) for name, value in hidden}
    form |= {f.name: f.value() for f in shown.context["form"].visible_fields() if f.value()}
    form["column"] = [column["key"] for column in shown.context.get("columns", ())]
    return web.post(shown.request["PATH_INFO"], form | changes)
