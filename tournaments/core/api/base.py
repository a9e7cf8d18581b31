"""The base class of every API endpoint, and the decorators that put its methods in the schema."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from hashlib import sha256
from inspect import cleandoc
from typing import Any, ClassVar, NamedTuple

from django.db.models import QuerySet
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import (
    OpenApiParameter,
    OpenApiResponse,
    PolymorphicProxySerializer,
    extend_schema,
)
from rest_framework import exceptions, serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.core.api.errors import Problem
from tournaments.core.languages import PARAMETER
from tournaments.core.permissions import Access, Right, SignInNeeded, find
from tournaments.models import User
from tournaments.models.base import Owned


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"

    def get_override_parameters(self) -> list[Any]:
        about = "The language of the texts in the answer. Without it, they are English."
        return [OpenApiParameter(PARAMETER, str, description=about)]

    def get_description(self) -> str:  # type: ignore[override]
        """Use only the method's docstring, since those of the classes are for developers."""
        return cleandoc(getattr(self.view, self.method.lower()).__doc__ or "")


class Paging(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


class Declared(NamedTuple):
    """The serializer classes that `documented` was given for one method."""

    answer: Any
    body: Any
    query: Any


class Created(NamedTuple):
    """Wrap a return value in this to send 201 from a method whose usual status is 200."""

    value: object


class Endpoint(APIView):
    """Checks permissions before a method runs. Decorate each method with `documented`.

    Set `model` to load the row with the URL's `pk` into `self.row`, and `rights` to the right that
    each HTTP method needs. Without a `model`, anyone may read, and writing needs a token.
    """

    schema = Schema()
    model: ClassVar[type[Owned] | None] = None
    rights: ClassVar[dict[str, Right]] = {}
    parser_classes: Sequence[type[BaseParser]] = [JSONParser]
    row: Any
    access: Access
    actor: User
    declared: Declared

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.actor = request.user  # type: ignore[assignment]
        method = "GET" if request.method == "HEAD" else str(request.method)
        if method == "OPTIONS" or not hasattr(self, method.lower()):
            return
        if self.model:
            self.row, self.access = find(
                request.user, self.model, kwargs["pk"], self.rights[method]
            )
        elif method != "GET" and not request.user.is_authenticated:
            raise SignInNeeded

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if hasattr(self, "access") and self.access.olympiad.noindex:
            response["X-Robots-Tag"] = "noindex"
        return super().finalize_response(request, response, *args, **kwargs)

    def handle_exception(self, exc: Exception) -> Response:
        known = exceptions.NotAuthenticated() if isinstance(exc, SignInNeeded) else exc
        return super().handle_exception(known)

    def body(self, **options: Any) -> Any:
        return _validated(self.declared.body(data=self.request.data, **options))

    def new_values(self) -> dict[str, Any]:
        """Return the body of a request that creates a row, ignoring any `revision`."""
        return {key: value for key, value in self.body().items() if key != "revision"}

    def edited_values(self) -> dict[str, Any]:
        """Return the keys that a PATCH sent, and its `revision` or None."""
        return {"revision": None, **self.body(partial=True)}

    def query(self) -> Any:
        return _validated(self.declared.query(data=self.request.query_params))

    def render(self, value: object) -> Any:
        """Serialize the value with the method's response serializer."""
        context = {"request": self.request, "access": getattr(self, "access", None)}
        return self.declared.answer(value, many=isinstance(value, list), context=context).data

    def paged(self, rows: Sequence | QuerySet, load: Callable[[list], Iterable] = list) -> object:
        """Return the requested page. `load` turns that page's rows into the objects to show."""
        paging = Paging()
        page = paging.paginate_queryset(rows, self.request) or []
        return paging.get_paginated_response(list(load(page))).data

    def with_etag(self, version: str, render: Callable[[], Any]) -> Response:
        """Return 304, without calling `render`, if the client already has this version."""
        tag = f'"{sha256(version.encode()).hexdigest()[:32]}"'
        headers = {"ETag": f"W/{tag}", "Cache-Control": "private, no-cache"}
        if tag in self.request.headers.get("If-None-Match", ""):
            return Response(status=304, headers=headers)
        return Response(render(), headers=headers)


def _validated(serializer: serializers.BaseSerializer) -> Any:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


class PrivateEndpoint(Endpoint):
    """Its answers are never cached."""

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


class SecretEndpoint(PrivateEndpoint):
    """Needs no account: a secret in the URL gives access to the row that `row_for` returns."""

    authentication_classes = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        APIView.initial(self, request, *args, **kwargs)
        self.row = self.row_for(kwargs)

    def row_for(self, route: dict[str, Any]) -> Any:
        raise NotImplementedError


class IgnoreAcceptHeader(DefaultContentNegotiation):
    """Avoids a 406 for a client that accepts only the file's type, such as `text/csv`."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class DownloadEndpoint(Endpoint):
    content_negotiation_class = IgnoreAcceptHeader
    rights = {"GET": Right.VIEW}


def documented(
    summary: str,
    answer: Any = None,
    *,
    body: Any = None,
    query: Any = None,
    status: int | tuple[int, ...] = 200,
    many: bool = False,
    bulk: bool = False,
    pages: bool = False,
    etag: bool = False,
) -> Callable:
    """Add a method to the schema, and serialize its return value with the serializer `answer`.

    Without an `answer`, the status is 204. Of several statuses, the first is the default.
    Set `many` if the method returns a list, and `pages` if it returns `self.paged(rows)`.
    Set `bulk` if the body and the response can each be one object or a list.
    """
    parameters = [query] if query else []
    if pages:
        parameters += [OpenApiParameter("page", int), OpenApiParameter("page_size", int)]
        answer = _page_of(answer)
    statuses = status if isinstance(status, tuple) else (status if answer else 204,)
    request, response = body, answer(many=True) if many else answer
    if bulk:
        request, response = _one_or_many(body), _one_or_many(answer)
    responses: dict[Any, Any] = dict.fromkeys(statuses, response)
    if etag:
        responses[304] = OpenApiResponse(description="Unchanged since the If-None-Match ETag.")
    return _declare(
        Declared(answer, body, query), responses, summary, request=request, parameters=parameters
    )


def download(
    summary: str, *content_types: str, query: Any = None, schema: Any = OpenApiTypes.BINARY
) -> Callable:
    """Like `documented`, for a method that returns a file as an `HttpResponse`."""
    responses = {(200, one.partition(";")[0]): schema for one in content_types}
    parameters = [query] if query else []
    return _declare(Declared(None, None, query), responses, summary, parameters=parameters)


def _declare(declared: Declared, responses: dict, summary: str, **schema: Any) -> Callable:
    usual_status = next(iter(responses))

    def decorate(method: Callable) -> Callable:
        @wraps(method)
        def respond(view: Endpoint, request: Request, **route: Any) -> HttpResponseBase:
            view.declared = declared
            value = method(view, request, **route)
            if isinstance(value, HttpResponseBase):
                return value
            if isinstance(value, Created):
                return Response(view.render(value.value), 201)
            return Response(view.render(value) if declared.answer else None, usual_status)

        errors = {"4XX": Problem, "5XX": Problem}
        return extend_schema(summary=summary, responses=responses | errors, **schema)(respond)

    return decorate


def _one_or_many(one: type[serializers.Serializer]) -> PolymorphicProxySerializer:
    name = f"OneOrMany{one.__name__.removesuffix('Serializer')}"
    return PolymorphicProxySerializer(name, [one(), one(many=True)], None, many=False)


@cache
def _page_of(row: type[serializers.Serializer]) -> type:
    fields = {
        "count": serializers.IntegerField(),
        "next": serializers.URLField(allow_null=True),
        "previous": serializers.URLField(allow_null=True),
        "results": row(many=True),
    }
    return type(f"{row.__name__}Page", (serializers.Serializer,), fields)
