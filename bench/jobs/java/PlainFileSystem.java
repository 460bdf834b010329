import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local file system without two costs that gohadoop does not pay: checksum files, and the chmod
 * process that Hadoop starts for each file when it lacks its native library.
 */
public class PlainFileSystem extends LocalFileSystem {
  public PlainFileSystem() {
    super(
        new RawLocalFileSystem() {
          @Override
          public void setPermission(Path path, FsPermission permission) {}
        });
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }
}
