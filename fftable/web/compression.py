"""Static files and a page's updates travel compressed."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class Compression(GZipMiddleware):
    """Whole pages are left alone: another site can make a browser ask for one, and measure it."""

    def process_request(self, request: HttpRequest) -> None:
        # Compressing makes a file's tag weak, and WhiteNoise knows only the strong one.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        wanted = request.path.startswith(settings.STATIC_URL) or "HX-Request" in request.headers
        if wanted and response.status_code == 200 and request.method != "HEAD":
            return super().process_response(request, response)
        return response
