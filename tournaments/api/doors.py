"""What every route shares: fetching its row, checking access, reading its body, its schema."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from hashlib import sha256
from typing import Any, ClassVar

from django.db.models import QuerySet
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import (
    OpenApiParameter,
    OpenApiResponse,
    extend_schema,
    inline_serializer,
)
from rest_framework import exceptions, serializers
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.api.paging import Paging
from tournaments.models import User
from tournaments.models.base import Owned
from tournaments.queries.rights import LARGEST_ID, Access, Right, SignInNeeded, find


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"


class Door(APIView):
    """With a `model`, the URL's `pk` names `self.row`, and `rights` says who may use each method.

    Without one, reading is open to all and writing needs a token.
    """

    schema = Schema()
    model: ClassVar[type[Owned] | None] = None
    rights: ClassVar[dict[str, Right]] = {}
    parser_classes: Sequence[type[BaseParser]] = [JSONParser]
    row: Any
    access: Access
    actor: User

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

    def handle_exception(self, exc: Exception) -> Response:
        known = exceptions.NotAuthenticated() if isinstance(exc, SignInNeeded) else exc
        return super().handle_exception(known)

    def body(self, shape: type[serializers.BaseSerializer], **options: Any) -> Any:
        return _checked(shape(data=self.request.data, **options))

    def query(self, shape: type[serializers.BaseSerializer]) -> Any:
        return _checked(shape(data=self.request.query_params))

    def paged(self, rows: Sequence | QuerySet, show: Callable[[list], Any]) -> Response:
        paging = Paging()
        listed = paging.paginate_queryset(rows, self.request)
        return paging.get_paginated_response(show(list(listed or ())))

    def tagged(self, version: str, show: Callable[[], Any]) -> Response:
        """With an ETag, so that a client that has this version is told just that."""
        tag = f'"{sha256(version.encode()).hexdigest()[:32]}"'
        headers = {"ETag": f"W/{tag}", "Cache-Control": "private, no-cache"}
        if tag in self.request.headers.get("If-None-Match", ""):
            return Response(status=304, headers=headers)
        return Response(show(), headers=headers)


def _checked(serializer: serializers.BaseSerializer) -> Any:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_ID, **options)


def number(value: Fraction | Any | None) -> int | float | None:
    """An exact figure as a JSON number."""
    if value is None:
        return None
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else numerator / denominator


class Problem(serializers.Serializer):
    detail = serializers.CharField()
    current = serializers.DictField(required=False, help_text="With 409: what stands now.")

    def get_fields(self) -> dict[str, serializers.Field]:
        messages = serializers.ListField(child=serializers.CharField())
        return super().get_fields() | {
            "fields": serializers.DictField(child=messages, required=False)
        }


def documented(
    summary: str,
    answer: Any = None,
    *,
    body: Any = None,
    status: int | tuple[int, ...] = 200,
    query: Any = None,
    pages: bool = False,
    tagged: bool = False,
) -> Callable:
    """Describe a method for the schema. With `pages`, `answer` is one row of a paged list."""
    parameters = [query] if query else []
    if pages:
        parameters += [OpenApiParameter("page", int), OpenApiParameter("page_size", int)]
        answer = _page_of(answer)
    statuses = status if isinstance(status, tuple) else (status,)
    responses = dict.fromkeys(statuses, answer) | {"4XX": Problem}
    if tagged:
        responses["304"] = OpenApiResponse(description="Unchanged since the If-None-Match ETag.")
    return extend_schema(summary=summary, request=body, responses=responses, parameters=parameters)


@cache
def _page_of(row: type[serializers.Serializer]) -> serializers.Serializer:
    return inline_serializer(
        f"{row.__name__}Page",
        {
            "count": serializers.IntegerField(),
            "next": serializers.URLField(allow_null=True),
            "previous": serializers.URLField(allow_null=True),
            "results": row(many=True),
        },
    )
