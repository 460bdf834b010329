// Package proto holds the protocol buffer messages that gohadoop uses, one Go
// package for each folder of .proto files.
//
// Field numbers are Hadoop's. Only the fields that gohadoop uses are declared,
// and calls whose messages have the same shape share one message, since names
// never reach the wire. The generator is a module of its own, so that its
// compiler is no dependency of gohadoop.
package proto

//go:generate go run -C gen . ..
