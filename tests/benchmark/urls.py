from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from fftable import urls


@login_required
def floor(request):
    return HttpResponse()


urlpatterns = [path("floor", floor), *urls.urlpatterns]
