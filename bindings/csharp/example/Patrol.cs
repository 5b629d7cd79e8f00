// Loads a world, finds a path between two points, and walks a guard along it.
// Usage: Patrol WORLD X Y Z X Y Z
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Voxspan;

static class Patrol
{
    static int Main(string[] arguments)
    {
        double[] numbers = arguments.Skip(1).Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        var from = new Point(numbers[0], numbers[1], numbers[2]);
        var to = new Point(numbers[3], numbers[4], numbers[5]);

        using (World world = World.Load(File.ReadAllBytes(arguments[0])))
        using (var profile = new Profile(world))
        using (var graph = new Graph(world, profile))
        using (var search = new Search(graph))
        using (var query = new Query(world))
        {
            var path = new GroundPath();
            if (search.FindPath(from, to, path) != Status.Ok)
            {
                Console.WriteLine($"No way: {path.Reason}");
                return 1;
            }

            Character guard = profile.Place(query, path.Points[0]);
            int next = 0, ticks = 0;
            for (; next < path.Points.Count && ticks < 10000; ticks++)
            {
                CharacterInput input;
                if (profile.Steer(guard, path, ref next, out input) == Status.AtLink)
                    guard = profile.Place(query, path.Points[next]);
                else
                    profile.Step(query, ref guard, input);
            }

            double left = (profile.GetPoint(guard) - path.Points[path.Points.Count - 1]).Length;
            Console.WriteLine(FormattableString.Invariant(
                $"Walked {path.Length:F1} m in {ticks} ticks, to {left:F1} m from the goal."));
            return 0;
        }
    }
}
