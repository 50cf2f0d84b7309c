from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "fftable.encounters"

    def ready(self) -> None:
        from fftable.campaigns import party
        from fftable.encounters import running

        party.leaving_battle.connect(running.withdraw)
