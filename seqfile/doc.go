// Package seqfile reads and writes Hadoop's SequenceFiles and MapFiles, on any
// io.Reader or io.Writer.
//
// A [Reader] gives serialized records with no allocation, [Records] decodes them
// into the types of package writable, and [Reader.Text] prints them whatever
// their classes. [Writer] and [TypedWriter] write them. [MapWriter] and
// [MapReader] add the sorted order and index of a MapFile.
//
// Versions 3 to 6 are read, and version 6 is written. Records or blocks may be
// compressed with zlib, gzip, bzip2, snappy, lz4 or zstd, on several goroutines.
package seqfile
