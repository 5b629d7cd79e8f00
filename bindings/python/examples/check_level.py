"""A step of a build pipeline: bakes a level, fails if it is unsound, and says what has changed since the last bake.

Usage: python3 check_level.py SCENE.json WORLD.vxs
"""
import os
import sys

from voxspan import Agent, Graph, Search, VoxspanError, World


def check_level(scene: str, output: str) -> bool:
    player = Agent(radius=0.3, height=1.8)
    with World.bake_file(scene) as world:
        faults = world.check(player)
        for fault in faults:
            print(f"{fault.kind.name.lower()} at {tuple(fault.at)}")
        if faults:
            return False

        with Graph(world, player) as graph, Search(graph) as search:
            for spawn in (mark for mark in world.landmarks if mark.is_spawn):
                for goal in (mark for mark in world.landmarks if not mark.is_spawn):
                    print(f"{spawn.name} to {goal.name}: {search.path(spawn.at, goal.at).length:.0f} m")

        if os.path.exists(output):
            with World.open(output) as before:
                print(f"{len(before.diff(world))} differences")
        world.write(output)
    return True


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        sys.exit(0 if check_level(sys.argv[1], sys.argv[2]) else 1)
    except VoxspanError as error:
        sys.exit(str(error))
