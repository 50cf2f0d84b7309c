"""The rows of steps and blocks. Nothing here knows what a state means."""

from collections.abc import Iterable, Mapping

from django.db.models import QuerySet

from fftable.activities.models import Activity, Block, Step
from fftable.campaigns.models import Campaign
from rules.core.activity import Snapshot, digests_in


def newest(activities: QuerySet[Activity]) -> Step | None:
    """The present step of the last of these that is open."""
    # Asked this way, both databases go straight to it by index, however many steps there are.
    activity = activities.filter(open=True).order_by("-pk").values("pk")[:1]
    step = Step.objects.filter(activity=activity).order_by("-pk").values("pk")[:1]
    return Step.objects.select_related("activity").filter(pk=step).first()


def on_table(campaign: Campaign) -> Step | None:
    return newest(campaign.activities.all())


def blocks_of(activity: int, digests: Iterable[str]) -> dict[str, str]:
    blocks = Block.objects.filter(activity=activity, digest__in=digests)
    return dict(blocks.order_by("digest").values_list("digest", "text"))


def snapshot(step: Step) -> Snapshot:
    return Snapshot(step.state, blocks_of(step.activity_id, digests_in(step.state)))


def append(step: Step, blocks: Mapping[str, str]) -> Step:
    """Save a new step, and those of its blocks that the activity lacks."""
    held = digests_in(step.back.state) if step.back else ()
    Block.objects.bulk_create(
        (
            Block(activity=step.activity, digest=digest, text=text)
            for digest, text in blocks.items()
            if digest not in held
        ),
        ignore_conflicts=True,
    )
    step.save()
    return step


def repeat(step: Step) -> Step:
    """Make an earlier step the present one."""
    fields = ("activity_id", "state", "back_id", "summary", "public_summary", "memo")
    return Step.objects.create(**{name: getattr(step, name) for name in fields})


def close(last: Step) -> None:
    """With nothing more to undo, only the first and the last step are worth their room."""
    activity, first = last.activity, last.activity.steps.earliest("pk")
    Activity.objects.filter(pk=activity.pk).update(open=False, reel="", public_reel="")
    activity.steps.update(back=None)
    activity.steps.exclude(pk__in=(first.pk, last.pk)).only("pk").delete()
    activity.blocks.exclude(digest__in=digests_in(first.state) + digests_in(last.state)).delete()
