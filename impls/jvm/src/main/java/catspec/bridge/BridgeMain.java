package catspec.bridge;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;

/** `BridgeMain CLASS`: an adapter for that catalog. The launcher has moved the protocol to descriptors 3 and 4. */
public final class BridgeMain {
  private static final int CALLS = 3;
  private static final int REPLIES = 4;
  private static final long MILLISECONDS_FOR_HOOKS = 2000;

  private BridgeMain() {}

  public static void main(String[] args) throws Exception {
    CatalogClass catalogClass = CatalogClass.findOrExit(args[0]);
    PrintStream replies = new PrintStream(new FileOutputStream(descriptor(REPLIES)), false, StandardCharsets.UTF_8);
    InputStream calls = new FileInputStream(descriptor(CALLS));
    new Server(catalogClass, replies).serve(new BufferedReader(new InputStreamReader(calls, StandardCharsets.UTF_8)));
    exit();
  }

  /** Spark and the catalog may have left threads running. Their shutdown hooks run, but cannot keep the process. */
  private static void exit() throws InterruptedException {
    new Thread(() -> System.exit(0)).start();
    Thread.sleep(MILLISECONDS_FOR_HOOKS);
    Runtime.getRuntime().halt(0);
  }

  /** Opening /dev/fd/N would not do: that fails when the descriptor is a socket. */
  private static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
    Constructor<FileDescriptor> constructor = FileDescriptor.class.getDeclaredConstructor(int.class);
    constructor.setAccessible(true);
    return constructor.newInstance(number);
  }
}
