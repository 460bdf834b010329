package namenode

import "github.com/gohadoop/gohadoop/internal/ipc"

const (
	ioException     = ipc.IOException
	accessDenied    = ipc.AccessControlException
	protocolPackage = "org.apache.hadoop.hdfs.protocol."
	nameNodePackage = "org.apache.hadoop.hdfs.server.namenode."
	fileSysPackage  = "org.apache.hadoop.fs."
)

// The Java classes by which clients tell errors apart.
const (
	fileNotFound        ipc.Exception = "java.io.FileNotFoundException"
	illegalArgument     ipc.Exception = "org.apache.hadoop.HadoopIllegalArgumentException"
	unsupportedAction   ipc.Exception = nameNodePackage + "UnsupportedActionException"
	inSafeMode          ipc.Exception = nameNodePackage + "SafeModeException"
	leaseExpired        ipc.Exception = nameNodePackage + "LeaseExpiredException"
	notReplicatedYet    ipc.Exception = nameNodePackage + "NotReplicatedYetException"
	invalidPath         ipc.Exception = fileSysPackage + "InvalidPathException"
	alreadyExists       ipc.Exception = fileSysPackage + "FileAlreadyExistsException"
	parentNotDirectory  ipc.Exception = fileSysPackage + "ParentNotDirectoryException"
	notDirectory        ipc.Exception = fileSysPackage + "PathIsNotDirectoryException"
	notEmpty            ipc.Exception = fileSysPackage + "PathIsNotEmptyDirectoryException"
	alreadyBeingCreated ipc.Exception = protocolPackage + "AlreadyBeingCreatedException"
	recoveryInProgress  ipc.Exception = protocolPackage + "RecoveryInProgressException"
	nameQuotaExceeded   ipc.Exception = protocolPackage + "NSQuotaExceededException"
	spaceQuotaExceeded  ipc.Exception = protocolPackage + "DSQuotaExceededException"
	nameTooLong         ipc.Exception = protocolPackage + "FSLimitException$PathComponentTooLongException"
	tooManyChildren     ipc.Exception = protocolPackage + "FSLimitException$MaxDirectoryItemsExceededException"
	invalidACL          ipc.Exception = protocolPackage + "AclException"
	snapshotException   ipc.Exception = protocolPackage + "SnapshotException"
	snapshotReadOnly    ipc.Exception = protocolPackage + "SnapshotAccessControlException"
)
