// Package streaming runs MapReduce jobs written in Go, or made of executables.
//
// A [Job] has a name and builds a [Plan] from its settings. The plan joins a
// [Mapper] to a [Reducer], and the compiler checks that their types fit. Keys and
// values are Go's own types, or structs of them: see package writable. [Main]
// turns a job into a command with Hadoop's options, and [Run] runs one from a
// larger program.
//
// Two things hold here that do not in Hadoop. Keys and values stay valid if the
// job's code keeps them. And a reducer gets a key's values in input order (by
// argument, then path, then offset), so the output does not depend on cores,
// memory or split size.
//
// Tasks run concurrently, and may run in other processes. So a job's functions
// must not share variables that change: what belongs to one task goes in the
// local variables of [MapTask] or [ReduceTask], and parameters go in settings.
package streaming
