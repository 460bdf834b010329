//go:build interop

package contract

import "github.com/gohadoop/gohadoop/interop/hadoop"

// A group is JUnit classes from Hadoop's tests jars that run in one JVM.
type group struct {
	name    string
	durable bool // the clusters keep their files in a folder, and not in memory
	// The classes, without "org.apache.hadoop.", in both versions and in Hadoop 3 alone.
	suites, suites3 []string
	// except gives, for a test whose outcome is not counted, the reason.
	except map[string]string
	// passes is how many tests must pass. Hadoop's tests skip what a file system seems to
	// lack, so no failure is not enough.
	passes map[hadoop.Version]int
}

const (
	contract    = "fs.contract.hdfs.TestHDFSContract"
	snapshot    = "hdfs.server.namenode.snapshot.Test"
	originalACL = snapshot + "AclWithSnapshot.testOriginalAclEnforcedForSnapshot"
)

// Why a test's outcome is not counted.
const (
	symlinks  = "symbolic links are not modelled"
	wording   = "it expects Hadoop 3.4's own words in an error"
	internals = "it reaches into the NameNode's Java objects"
)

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
	{
		// HDFS's own tests, as far as they use only a client. Some restart the cluster.
		name: "hdfs", durable: true,
		suites3: []string{
			"fs.TestFcHdfsCreateMkdir", "fs.TestFcHdfsPermission", "fs.TestFcHdfsSetUMask", "fs.TestGlobPaths",
			"fs.TestHDFSFileContextMainOperations", "fs.permission.TestStickyBit",
			"hdfs.TestByteBufferPread", "hdfs.TestClose", "hdfs.TestExtendedAcls", "hdfs.TestFSInputChecker",
			"hdfs.TestFSOutputSummer", "hdfs.TestFileAppend2", "hdfs.TestFileConcurrentReader", "hdfs.TestFileStatus",
			"hdfs.TestFsShellPermission",
			"hdfs.TestGetFileChecksum", "hdfs.TestHDFSTrash", "hdfs.TestListFilesInDFS", "hdfs.TestModTime",
			"hdfs.TestMultiThreadedHflush", "hdfs.TestRestartDFS", "hdfs.TestSeekBug", "hdfs.TestSnapshotCommands",
			snapshot + "AclWithSnapshot", snapshot + "DisallowModifyROSnapshot", snapshot + "FileContextSnapshot",
			snapshot + "SnapshotFileLength", snapshot + "SnapshotListing", snapshot + "SnapshotNameWithInvalidCharacters",
			snapshot + "XAttrWithSnapshot",
		},
		except: map[string]string{
			"fs.TestGlobPaths.testGlobFillsInSchemeOnFC":            symlinks,
			"fs.TestGlobPaths.testGlobFillsInSchemeOnFS":            symlinks,
			snapshot + "DisallowModifyROSnapshot.testCreateSymlink": symlinks,

			"fs.permission.TestStickyBit.testAclGeneralSBBehavior": wording,
			"fs.permission.TestStickyBit.testGeneralSBBehavior":    wording,
			"hdfs.TestSnapshotCommands.testMaxSnapshotLimit":       wording,
			"hdfs.TestSnapshotCommands.testMkdirUsingReservedName": wording,

			snapshot + "AclWithSnapshot.testDeDuplication":                     internals,
			originalACL + "ContentsAfterChange":                                internals,
			originalACL + "ContentsAfterRemoval":                               internals,
			originalACL + "RootAfterChange":                                    internals,
			originalACL + "RootAfterRemoval":                                   internals,
			snapshot + "XAttrWithSnapshot.testXAttrForSnapshotRootAfterChange": internals,
			snapshot + "XAttrWithSnapshot.testXAttrForSnapshotRootAfterRemove": internals,
		},
		passes: map[hadoop.Version]int{hadoop.V3: 236},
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
