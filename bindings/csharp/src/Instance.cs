using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using Voxspan.Native;

namespace Voxspan
{
    /// <summary>
    /// A copy of a static world with its own changes. One thread edits it. Between edits any number may query it, and
    /// during them its snapshots. An edit that throws changes nothing. See instance.h and sync.h.
    /// </summary>
    public sealed unsafe class Instance : Owner
    {
        readonly DeltaQueue deltas = new DeltaQueue();
        GCHandle listening;

        /// <summary>Takes constant time.</summary>
        public Instance(World world) : base(Calls.InstanceCreate(world)) { }

        Instance(IntPtr made) : base(made) { }

        /// <summary>Its hashes, revision and counts.</summary>
        public InstanceInfo Info => Calls.InstanceGetInfo(this);

        /// <summary>The ids of its objects, pieces included.</summary>
        public IEnumerable<ObjectId> Objects
        {
            get
            {
                var id = new ObjectId();
                while (Next(ref id))
                    yield return id;
            }
        }

        /// <summary>An instance with the same objects, on the same world or on a rebaked one.</summary>
        public Instance Copy(World world = null)
        {
            using (var self = new Lease(this))
            using (var other = new Lease(world))
            {
                vxs_instance* made;
                vxs_error error;
                Status status =
                    C.vxs_instance_copy((vxs_instance*) self.Pointer, (vxs_world*) other.Pointer, &made, &error);
                if (status != Status.Ok)
                    throw VoxspanException.For(status, error.message);
                return new Instance((IntPtr) made);
            }
        }

        /// <summary>The instance as it is now, for other threads to read while it is edited.</summary>
        public Snapshot TakeSnapshot() => new Snapshot(Calls.InstanceSnapshot(this));

        /// <summary>The most that its objects and tiles may take. 0 means 256 MiB, as at first.</summary>
        public void SetBudget(ulong bytes) => Calls.InstanceSetBudget(this, bytes);

        /// <summary>The types of its pieces. Set it before loading a save or applying deltas.</summary>
        public void SetCatalog(Catalog catalog) => Calls.InstanceSetCatalog(this, catalog);

        /// <summary>
        /// From now on each edit also mends its view of the graph, so that searches can use the instance.
        /// </summary>
        public void AddGraph(Graph graph) => Calls.InstanceAddGraph(this, graph);

        /// <summary>Ends that.</summary>
        public void RemoveGraph(Graph graph) => Calls.InstanceRemoveGraph(this, graph);

        /// <summary>Adds a solid, a carve, a gate, a zone or a link.</summary>
        public ObjectId Add(ObjectDef def)
        {
            ObjectId id;
            Calls.ObjectAdd(this, def, &id);
            return id;
        }

        /// <summary>Puts the middle of its box's bottom, or its prefab's origin, at a point.</summary>
        public void Move(ObjectId id, Point at, double yaw = 0) => Calls.ObjectMove(this, id, at, yaw);

        /// <summary>An object that is off keeps its id, and has no effect.</summary>
        public void Switch(ObjectId id, bool on) => Calls.ObjectSwitch(this, id, on);

        /// <summary>Its id is never given again.</summary>
        public void Remove(ObjectId id) => Calls.ObjectRemove(this, id);

        /// <summary>Opens a gate to those factions, such as Constants.GateOpen or GateShut.</summary>
        public void SetGate(ObjectId gate, uint openTo) => Calls.GateSet(this, gate, openTo);

        /// <summary>Likewise the links of one name.</summary>
        public void SetLink(string name, uint openTo) => Calls.LinkSet(this, name, openTo);

        /// <summary>Makes all the edits, in order, or none. Those that add get the new ids.</summary>
        public void Edit(Edit[] edits)
        {
            using (var arena = Arena.Open())
            {
                int count = Guard.NotNull(edits, nameof(edits)).Length;
                var raw = (vxs_edit*) arena.Allocate(count, sizeof(vxs_edit));
                for (int index = 0; index < count; index++)
                    raw[index] = edits[index].ToC(arena);
                Calls.InstanceEdit(this, raw, (uint) count);
                for (int index = 0; index < count; index++)
                    edits[index].Object = raw[index].@object;
            }
        }

        /// <summary>Describes an object, but for its prefab. False if the id is not live.</summary>
        public bool TryGet(ObjectId id, out ObjectDef def)
        {
            using (new Lease(this))
            {
                var raw = new vxs_object_def { size = (uint) sizeof(vxs_object_def) };
                bool isLive = Calls.ObjectGet(this, id, &raw);
                def = isLive ? ObjectDef.FromC(raw) : new ObjectDef();
                return isLive;
            }
        }

        /// <summary>False if the id is not that of a live piece.</summary>
        public bool TryGetPiece(ObjectId id, out Piece piece)
        {
            using (new Lease(this))
            {
                vxs_piece raw;
                bool isLive = Calls.PieceGet(this, id, &raw);
                piece = isLive ? Piece.FromC(raw) : new Piece();
                return isLive;
            }
        }

        /// <summary>Brings its ground from the volume that was baked or last dug to, to another. See dig.h.</summary>
        public void Dig(Volume volume, Volume before, Placement? placement = null)
        {
            using (Guard.NotNull(volume, nameof(volume)).EnterWith(before, nameof(before)))
                Calls.InstanceDig(this, volume, before, placement);
        }

        /// <summary>From now on each edit, and each delta that is applied, leaves a delta for TryTakeDelta.</summary>
        public void RecordDeltas()
        {
            using (new Lease(this))
            {
                if (!listening.IsAllocated)
                    listening = GCHandle.Alloc(deltas);
                Calls.InstanceListen(this, Callbacks.Listen, (void*) GCHandle.ToIntPtr(listening));
            }
        }

        /// <summary>On any thread: the oldest delta that has not been taken, to send to the copies, if any.</summary>
        public bool TryTakeDelta(out byte[] delta) => deltas.TryTake(out delta);

        /// <summary>Makes a delta's edits. It may come from anyone. Throws with OutOfStep if one is missing.</summary>
        public void Apply(byte[] delta, Prefab[] known = null) => Calls.InstanceApply(this, delta, known);

        /// <summary>Writes its objects, for a file or a client that joins late. Known prefabs are left out.</summary>
        public void Save(Stream stream, Prefab[] known = null) => Calls.InstanceSave(this, known, stream);

        /// <summary>
        /// Replaces its objects with a save's. Ok, or Partial if the saved instance was dug otherwise.
        /// </summary>
        public Status Load(byte[] bytes, Prefab[] known = null) => Calls.InstanceLoad(this, bytes, known);

        bool Next(ref ObjectId id)
        {
            fixed (ObjectId* pointer = &id)
                return Calls.ObjectNext(this, pointer);
        }

        internal override void Destroy()
        {
            C.vxs_instance_destroy((vxs_instance*) handle);
            if (listening.IsAllocated)
                listening.Free();
        }
    }

    /// <summary>An instance as it once was. It never changes, so any number of threads may read it.</summary>
    public sealed unsafe class Snapshot : Owner
    {
        internal Snapshot(IntPtr made) : base(made) { }

        internal override void Destroy() => C.vxs_snapshot_release((vxs_snapshot*) handle);
    }

    /// <summary>Triangles that can be placed any number of times, in any instance and from any thread.</summary>
    public sealed unsafe class Prefab : Owner
    {
        /// <summary>Copies the geometry.</summary>
        public Prefab(Geometry geometry, PrefabOptions? options = null)
            : base(Calls.PrefabCreate(geometry, options, null)) { }

        internal static vxs_prefab_list* List(Arena arena, Prefab[] prefabs)
        {
            if (prefabs == null)
                return null;
            var list = (vxs_prefab_list*) arena.Allocate(1, sizeof(vxs_prefab_list));
            list->prefabs = (vxs_prefab**) arena.Allocate(prefabs.Length, IntPtr.Size);
            list->count = (uint) prefabs.Length;
            for (int index = 0; index < prefabs.Length; index++)
                list->prefabs[index] = (vxs_prefab*) arena.Hold(Guard.NotNull(prefabs[index], nameof(prefabs)));
            return list;
        }

        internal override void Destroy() => C.vxs_prefab_destroy((vxs_prefab*) handle);
    }

    /// <summary>Deltas wait here, so that none of the game's code runs in the middle of an edit.</summary>
    sealed class DeltaQueue
    {
        readonly ConcurrentQueue<byte[]> waiting = new ConcurrentQueue<byte[]>();
        Exception failure;

        public void Add(IntPtr bytes, long size)
        {
            try
            {
                var delta = new byte[size];
                Marshal.Copy(bytes, delta, 0, delta.Length);
                waiting.Enqueue(delta);
            }
            catch (Exception exception)
            {
                failure = exception;
            }
        }

        public bool TryTake(out byte[] delta)
        {
            Exception lost = System.Threading.Interlocked.Exchange(ref failure, null);
            if (lost != null)
                throw new InvalidOperationException("A delta was lost, so the copies need a save.", lost);
            return waiting.TryDequeue(out delta);
        }
    }
}
