"""The first account, signing in, and one's own password and token."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from tournaments.accounts import host
from tournaments.accounts.services import accounts
from tournaments.core.commands import command_line
from tournaments.core.views.base import Request, posted, refusals_in, signed_in
from tournaments.models import User


class AccountForm(forms.Form):
    username = forms.CharField(
        label=_("Name to sign in with"),
        max_length=150,
        help_text=_("One word, such as ada."),
        widget=forms.TextInput(
            {"autofocus": True, "autocapitalize": "none", "autocomplete": "username"}
        ),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(password_command=command_line("password NAME"), **kwargs)


def sign_in_as(request: HttpRequest, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")


def account_just_made(request: HttpRequest) -> User | None:
    """On the second request of a double click, return the account that the first one created."""
    typed = AuthenticationForm(request, posted(request))
    return typed.get_user() if typed.is_valid() else None


@require_http_methods(["GET", "POST"])
def first_account(request: HttpRequest, key: str) -> HttpResponse:
    form, user = AccountForm(posted(request)), None
    if accounts.is_first_account_key(key) and form.is_valid():
        with refusals_in(form):
            name, password = form.cleaned_data["username"], form.cleaned_data["password"]
            user = accounts.create_first_account(key, name, password)
    if accounts.is_first_account_key(key):
        return render(request, "accounts/first.html", {"form": form})
    if user := user or account_just_made(request):
        sign_in_as(request, user)
        return redirect("home" if user.posts.exists() else "new-olympiad")
    messages.info(request, _("That link has been used. Sign in instead."))
    return redirect("sign-in")


@signed_in
@require_http_methods(["GET", "POST"])
def account(request: Request) -> HttpResponse:
    form = PasswordChangeForm(request.user, posted(request))
    form.fields["new_password1"].help_text = _("At least 8 characters.")
    if form.is_valid():
        user = accounts.set_password(request.user.username, form.cleaned_data["new_password1"])
        auth.update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed."))
        return redirect("account")
    context = {
        "form": form,
        "is_host": host.is_host(request.user),
        "at_the_laptop": host.at_the_laptop(request),
        "local_address": settings.LOCAL_URL,
        "restore_command": command_line("restore FILE"),
    }
    return render(request, "accounts/account.html", context)


@signed_in
@require_POST
@never_cache
def new_token(request: Request) -> HttpResponse:
    return render(request, "accounts/token.html", {"token": accounts.renew_token(request.user)})
