import ctypes
from typing import Any, Iterator, Optional, Sequence

from . import raw
from ._calls import call
from ._convert import NULL, array_of, to_point, unpack
from ._enums import Button, Contact, Mode, Status
from ._owner import Owner, exclusive, expect
from ._points import Point, Vector
from ._query import Query
from ._routes import Path
from ._values import Abilities, Agent, Body, Footing, Tick
from ._world import World, frame_of, pack_abilities, pack_agent


class Profile(Owner):
    """An agent and its abilities, for the worlds of one grid. It never changes."""

    def __init__(self, world: World, agent: Optional[Agent] = None, abilities: Optional[Abilities] = None) -> None:
        frame = frame_of(world)
        packed = pack_agent(agent, frame), pack_abilities(abilities, frame)
        call(raw.vxs_profile_create, world, *packed, self._open(raw.vxs_profile_destroy))


class Character:
    """One body of the controller. Its `query` and `profile` may be replaced between steps. `bytes()` is its state."""

    def __init__(self, query: Query, profile: Profile, at: Vector) -> None:
        self.query, self.profile = query, profile
        self._state = raw.vxs_character()
        self.place(at)

    def __bytes__(self) -> bytes:
        return bytes(self._state)

    def __copy__(self) -> "Character":
        copy = Character.__new__(Character)
        vars(copy).update(vars(self), _state=raw.vxs_character.from_buffer_copy(self._state))
        return copy

    def _ask(self, function: Any, *arguments: object) -> None:
        expect(Query, self.query)._ask(function, self.profile, *arguments)

    @property
    @exclusive
    def point(self) -> Point:
        return to_point(call(raw.vxs_character_get_point, self.profile, self._state))

    @property
    def mode(self) -> Mode:
        return Mode(self._state.mode)

    @property
    def contacts(self) -> Contact:
        return Contact(self._state.contacts)

    @property
    @exclusive
    def footing(self) -> Footing:
        footing = raw.vxs_footing()
        self._ask(raw.vxs_character_get_footing, self._state, footing, NULL, 0)
        return unpack(Footing, footing)

    @exclusive
    def place(self, at: Vector) -> None:
        self._ask(raw.vxs_character_place, at, self._state)

    @exclusive
    def push(self, velocity: Vector, ticks: int = 0) -> None:
        """A dash of so many ticks, or a knock-back."""
        call(raw.vxs_character_push, self._state, call(raw.vxs_impulse_make, self.profile, velocity, ticks))

    @exclusive
    def _step(self, input_: Any, others: Sequence[Body]) -> Tick:
        bodies, tick = array_of(raw.vxs_body, others), raw.vxs_tick()
        self._ask(raw.vxs_character_step, self._state, input_, bodies, len(bodies), tick)
        return unpack(Tick, tick)

    def step(self, wish: Vector = (0, 0, 0), buttons: Button = Button(0), others: Sequence[Body] = ()) -> Tick:
        return self._step(call(raw.vxs_input_make, self.profile, wish, buttons), others)

    def follow(self, path: Path) -> Iterator[Tick]:
        """Steps until it has arrived, which is never if the way has been shut. It is put across each link."""
        if not isinstance(path, Path) or len(path.legs) != max(len(path.points) - 1, 0):
            raise TypeError("expected a Path, with a leg from each point to the next")
        points, legs = array_of(raw.vxs_point, path.points), array_of(raw.vxs_leg, path.legs)
        next_, input_ = ctypes.c_uint32(), raw.vxs_input()
        while True:
            route = points, legs, len(points), next_, input_
            if exclusive(call)(raw.vxs_character_steer, self.profile, self._state, *route, allow=(Status.AT_LINK,)):
                self.place(to_point(points[next_.value]))
                next_.value += 1
            elif next_.value >= len(points):
                return
            else:
                yield self._step(input_, ())
