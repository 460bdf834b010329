import java.io.PrintStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/**
 * Runs JUnit classes, and prints a line for each test: pass, skip or fail, the class, the method,
 * and the stack trace with NUL for its line ends. Tabs separate the four.
 */
public class RunSuites extends RunListener {
  private final PrintStream report = System.out;
  private Description reported;

  public static void main(String[] suites) throws Exception {
    JUnitCore junit = new JUnitCore();
    junit.addListener(new RunSuites());
    System.setOut(System.err);
    for (String suite : suites) {
      junit.run(Class.forName(suite));
      // Some suites stay logged in as another user.
      UserGroupInformation.setLoginUser(null);
      FileSystem.closeAll();
    }
    System.exit(0);
  }

  @Override
  public void testFailure(Failure failure) {
    report("fail", failure.getDescription(), failure.getTrace());
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    report("skip", failure.getDescription(), String.valueOf(failure.getMessage()));
  }

  @Override
  public void testFinished(Description test) {
    report("pass", test, "");
  }

  /** Only a test's first outcome counts: JUnit also calls a failed test finished. */
  private void report(String outcome, Description test, String detail) {
    if (!test.equals(reported)) {
      reported = test;
      String[] fields = {outcome, test.getClassName(), test.getMethodName(), detail.replace('\n', '\0')};
      report.println(String.join("\t", fields));
    }
  }
}
