// Package disk holds the file system calls that differ between systems.
package disk
