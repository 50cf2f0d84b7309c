from django.urls import path

from fftable.accounts import views

urlpatterns = [
    path("setup/<slug:secret>/", views.setup, name="setup"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/set-password/", views.set_password, name="set-password"),
    path("account/open/", views.open_accounts, name="open-accounts"),
]
