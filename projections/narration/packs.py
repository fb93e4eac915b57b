"""Which packs are in play, and what is passed over for want of one."""

from fightlog.events.packs import PackUsed, UnreadEvent, installed
from fightlog.projections.narration.scene import Scene, Told, tells


@tells(PackUsed)
def tell_pack_used(scene: Scene, event: PackUsed) -> Told:
    told = f"The pack {event.name}, version {event.version}, is in play."
    if installed.absence(event.name):
        return [told, "It is not available here, so its part of the story is passed over."]
    mismatch = installed.mismatch(event.name, event.version)
    return [told, mismatch] if mismatch else told


@tells(UnreadEvent)
def tell_unread(scene: Scene, event: UnreadEvent) -> Told:
    scene.run(event, lambda other: other.pack == event.pack)
    return f"What the pack {event.pack} recorded here is passed over."
