from typing import Any, Optional, Sequence

from . import raw
from ._calls import call
from ._convert import NULL, array_of, pack, unpack
from ._enums import BuildFlag, BuildingRule, Status
from ._instance import Instance
from ._owner import Owner, exclusive, expect
from ._points import Vector
from ._values import Outcome, Part, Pick

_PLAIN = BuildFlag(0)


class Builder(Owner):
    """One player's means of building in an instance that has a catalog. A rule's no is an outcome with a `refusal`."""

    @exclusive
    def __init__(
        self, instance: Instance, *, rules: BuildingRule = BuildingRule(0), owner: int = 0, history: int = 0,
        support_limit: int = 0,
    ) -> None:
        options = pack(raw.vxs_builder_options, rules=rules, owner=owner, history=history, support_limit=support_limit)
        call(raw.vxs_builder_create, instance, options, self._open(raw.vxs_builder_destroy, expect(Instance, instance)))
        self._instance = instance

    def _build(self, function: Any, *arguments: object) -> Outcome:
        def build() -> Outcome:
            outcome = raw.vxs_outcome()
            call(function, self, *arguments, outcome, allow=(Status.REFUSED,))
            return unpack(Outcome, outcome)

        self._live()
        return self._instance._edit(build)

    def place(self, type_: str, at: Vector, yaw: float = 0, *, snap: float = 0, flags: BuildFlag = _PLAIN) -> Outcome:
        return self._build(raw.vxs_piece_place, type_, pack(raw.vxs_placing, at=at, yaw=yaw, snap=snap, flags=flags))

    def place_all(self, parts: Sequence[Part], at: Vector, yaw: float = 0, *, flags: BuildFlag = _PLAIN) -> Outcome:
        """A blueprint: all its parts, or none."""
        blueprint, packed = Owner(), array_of(raw.vxs_part, parts)
        call(raw.vxs_blueprint_create, packed, len(packed), NULL, blueprint._open(raw.vxs_blueprint_destroy))
        return self._build(raw.vxs_blueprint_place, blueprint, pack(raw.vxs_placing, at=at, yaw=yaw, flags=flags))

    def move(self, id_: int, at: Vector, yaw: float = 0, *, snap: float = 0, flags: BuildFlag = _PLAIN) -> Outcome:
        return self._build(raw.vxs_piece_move, id_, pack(raw.vxs_placing, at=at, yaw=yaw, snap=snap, flags=flags))

    def remove(self, id_: int, *, flags: BuildFlag = _PLAIN) -> Outcome:
        return self._build(raw.vxs_piece_remove, id_, flags)

    def break_(self, id_: int, *, flags: BuildFlag = _PLAIN) -> Outcome:
        return self._build(raw.vxs_piece_break, id_, flags)

    def undo(self, *, flags: BuildFlag = _PLAIN) -> Outcome:
        return self._build(raw.vxs_builder_undo, flags)

    def redo(self, *, flags: BuildFlag = _PLAIN) -> Outcome:
        return self._build(raw.vxs_builder_redo, flags)

    @exclusive
    def pick(self, from_: Vector, to: Vector) -> Optional[Pick]:
        pick = raw.vxs_pick()
        call(raw.vxs_piece_pick, self, from_, to, pick)
        return unpack(Pick, pick) if pick.piece.type else None
