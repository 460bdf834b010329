//go:build interop

package contract

import "github.com/gohadoop/gohadoop/interop/hadoop"

// A group is JUnit classes from Hadoop's tests jars that run in one JVM.
type group struct {
	name    string
	durable bool // the clusters keep their files in a folder, and not in memory
	// The classes, without "org.apache.hadoop.", in both versions and in Hadoop 3 alone.
	suites, suites3 []string
	// passes is how many tests pass against real HDFS. Hadoop's contract tests skip what a
	// file system seems to lack, so no failure is not enough.
	passes map[hadoop.Version]int
}

const contract = "fs.contract.hdfs.TestHDFSContract"

var groups = []group{
	{
		name: "contract",
		suites: []string{
			contract + "Append", contract + "Concat", contract + "Create", contract + "Delete", contract + "Mkdir",
			contract + "Open", contract + "Rename", contract + "RootDirectory", contract + "Seek",
			"hdfs.TestHDFSFileSystemContract",
		},
		suites3: []string{
			contract + "BulkDelete", contract + "GetFileStatus", contract + "LeaseRecovery", contract + "MultipartUploader",
			contract + "PathHandle", contract + "SafeMode", contract + "SetTimes", contract + "Unbuffer", contract + "VectoredRead",
		},
		passes: map[hadoop.Version]int{hadoop.V2: 81, hadoop.V3: 320},
	},
}

// hdfsContract is what HDFS claims to support. Hadoop's tests read it from contract/hdfs.xml,
// which its tests jar lacks.
func hdfsContract() map[string]string {
	options := map[string]string{"fs.contract.metadata_updated_on_hsync": "false"}
	for _, claim := range []string{
		"test.root-tests-enabled", "is-case-sensitive", "rejects-seek-past-eof",
		"rename-returns-false-if-dest-exists", "rename-returns-false-if-source-missing",
		"supports-append", "supports-atomic-directory-delete", "supports-atomic-rename", "supports-block-locality",
		"supports-concat", "supports-content-check", "supports-file-reference", "supports-getfilestatus",
		"supports-hflush", "supports-hsync", "supports-seek", "supports-settimes", "supports-strict-exceptions",
		"supports-unbuffer", "supports-unix-permissions",
	} {
		options["fs.contract."+claim] = "true"
	}
	return options
}
