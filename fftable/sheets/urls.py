from django.urls import path

from fftable.sheets.views import builder, files, portrait, sheet
from fftable.sheets.views.look import look

urlpatterns = [
    path("new/", files.new, name="new-hero"),
    path("import/", files.import_file, name="import-hero"),
    path("<slug:code>/", sheet.sheet, name="sheet"),
    path("<slug:code>/look/", look, name="look"),
    path("<slug:code>/look/<slug:key>/", look, name="look"),
    path("<slug:code>/track/", sheet.track, name="track"),
    path("<slug:code>/roll/", sheet.roll, name="roll-stat"),
    path("<slug:code>/build/<slug:key>/", builder.builder, name="builder"),
    path("<slug:code>/build/<slug:key>/preview/", builder.preview, name="preview"),
    path("<slug:code>/portrait/", portrait.portrait, name="portrait"),
    path("<slug:code>/duplicate/", files.duplicate, name="duplicate"),
    path("<slug:code>/export/", files.export, name="export"),
]
