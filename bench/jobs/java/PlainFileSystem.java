import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local file system without two costs that gohadoop does not pay: checksum files, and the chmod
 * and ls processes that Hadoop starts for each file when it lacks its native library.
 */
public class PlainFileSystem extends LocalFileSystem {
  public PlainFileSystem() {
    super(
        new RawLocalFileSystem() {
          @Override
          public void setPermission(Path path, FsPermission permission) {}

          @Override
          public FileStatus getFileStatus(Path path) throws IOException {
            FileStatus s = super.getFileStatus(path);
            return new FileStatus(
                s.getLen(), s.isDirectory(), 1, s.getBlockSize(), s.getModificationTime(), s.getPath());
          }
        });
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }
}
