package probe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.nio.file.AccessDeniedException;
import java.sql.SQLNonTransientConnectionException;
import java.util.ConcurrentModificationException;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Identifier;

/** The ways in which a catalog fails, by name. The nested classes have the simple names of Iceberg's and Delta's. */
final class Failures {
  private Failures() {}

  /** Throws the failure of that name, checked or not. */
  static <T> T raise(String name) {
    return new scala.util.Failure<T>(named(name)).get();
  }

  /** Leaves a shutdown hook that never returns. */
  static void hangAtExit() {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      while (true) {
        LockSupport.park();
      }
    }));
  }

  private static Throwable named(String name) {
    return switch (name) {
      case "no class" -> wrapped(wrapped(new NoClassDefFoundError("a/B").initCause(new ClassNotFoundException("a.B"))));
      case "no method" -> new NoSuchMethodError("a.B.c()");
      case "abstract" -> new AbstractMethodError("a.B.c()");
      case "initializer" -> new ExceptionInInitializerError(new IllegalStateException("no home"));
      case "no class as argument" -> new IllegalArgumentException("no FileIO", new ClassNotFoundException("a.B"));
      case "no class as text" ->
          wrapped(new Exception("Got exception\n\tat a.B.c\njava.lang.NoClassDefFoundError: a/B\n\tat a.B.d"));
      case "memory" -> new OutOfMemoryError("Java heap space");
      case "disk" -> new UncheckedIOException(new IOException("No space left on device"));
      case "connection" -> wrapped(new ConnectException("Connection refused"));
      case "database" -> wrapped(new SQLNonTransientConnectionException("gone"));
      case "time-out" -> wrapped(new SocketTimeoutException("Read timed out"));
      case "thrift as text" -> new Exception("Got exception: org.apache.thrift.transport.TTransportException null");
      case "forbidden" -> new ForbiddenException();
      case "file access" -> wrapped(new AccessDeniedException("/lake"));
      case "lost commit" -> new CommitFailedException();
      case "delta conflict" -> new DeltaConcurrentModificationException() {};
      case "folder of a rival" -> new RuntimeException("[LOCATION_ALREADY_EXISTS] Cannot name the managed table");
      case "translated conflict" -> new Taken();
      case "doubt" -> new CommitStateUnknownException();
      case "denied in doubt" -> new CommitStateUnknownException().initCause(new ForbiddenException());
      case "500" -> new ServiceFailureException();
      case "503" -> new ServiceUnavailableException();
      case "504" -> new RuntimeException("Unable to process (code: 504, type: null): Gateway Timeout");
      case "null" -> new NullPointerException();
      case "assertion" -> new AssertionError("broken");
      case "unsynchronized" -> new ConcurrentModificationException();
      case "short wrapper" -> wrapped(new RuntimeException("between", new IllegalStateException("root")));
      case "long wrapper" -> new RuntimeException("long ".repeat(60), wrapped(new IllegalStateException("root")));
      case "cycle" -> cycle();
      default -> throw new AssertionError("no failure is named " + name);
    };
  }

  private static Throwable wrapped(Throwable cause) {
    return new RuntimeException("wrapped", cause);
  }

  private static Throwable cycle() {
    Throwable inner = new RuntimeException("inner");
    Throwable outer = wrapped(inner);
    inner.initCause(outer);
    return outer;
  }

  @SuppressWarnings("serial")
  private static final class Taken extends TableAlreadyExistsException {
    Taken() {
      super(Identifier.of(new String[0], "t"));
    }

    @Override
    public synchronized Throwable getCause() {
      return new CommitFailedException();
    }
  }

  @SuppressWarnings("serial")
  private static final class CommitStateUnknownException extends RuntimeException {}

  @SuppressWarnings("serial")
  private static final class CommitFailedException extends RuntimeException {}

  @SuppressWarnings("serial")
  private static final class ForbiddenException extends RuntimeException {}

  @SuppressWarnings("serial")
  private static final class ServiceFailureException extends RuntimeException {}

  @SuppressWarnings("serial")
  private static final class ServiceUnavailableException extends RuntimeException {}

  @SuppressWarnings("serial")
  private abstract static class DeltaConcurrentModificationException extends ConcurrentModificationException {}
}
