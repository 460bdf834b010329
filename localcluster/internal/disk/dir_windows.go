package disk

import "golang.org/x/sys/windows"

// SyncDir does nothing, since Windows cannot sync a folder.
func SyncDir(string) error { return nil }

// Space returns the size of the file system that holds dir, and its free bytes.
func Space(dir string) (size, free int64, err error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return 0, 0, err
	}
	var available, total uint64
	err = windows.GetDiskFreeSpaceEx(name, &available, &total, nil)
	return int64(total), int64(available), err
}
