import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import org.apache.hadoop.io.Writable;

/** The Java side of the salary example's hand-written Writable. */
public class Employee implements Writable {
  private int number, manager, department;
  private String name, job;
  private long hired, salary, bonus;

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(number);
    out.writeUTF(name);
    out.writeUTF(job);
    out.writeInt(manager);
    out.writeLong(hired);
    out.writeLong(salary);
    out.writeLong(bonus);
    out.writeInt(department);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    number = in.readInt();
    name = in.readUTF();
    job = in.readUTF();
    manager = in.readInt();
    hired = in.readLong();
    salary = in.readLong();
    bonus = in.readLong();
    department = in.readInt();
  }

  @Override
  public String toString() {
    return String.format(
        "%d|%s|%s|%d|%s|%d|%d|%d",
        number, name, job, manager, Instant.ofEpochMilli(hired), salary, bonus, department);
  }
}
