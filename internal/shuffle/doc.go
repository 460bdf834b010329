// Package shuffle turns map output into sorted reduce input: bytes in, sorted
// bytes out, within a fixed amount of memory.
//
// A [Sorter] gathers records in an arena. Each time it fills, it sorts them and
// hands over one [Source] for each partition. A [Worker] keeps a source as a
// [Run], in the [Store]'s memory while that lasts and on disk afterwards, and
// later joins a partition's runs in a [Merger]. A [Table] can stand in front of
// the sorter, to fold the values of equal keys before anything is sorted.
//
// Every step is stable: records whose keys compare equal leave in the order in
// which they came.
package shuffle
