package catspec.agent.entry;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Loads Byte Buddy and the recorder from a folder in the agent's jar, where the job cannot see them. It prefers them to
 * the copies that the job may have.
 */
public final class IsolatingLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private IsolatingLoader(URL folder, ClassLoader parent) {
    super(new URL[] {folder}, parent);
  }

  public static ClassLoader below(ClassLoader parent) throws IOException {
    URL jar = IsolatingLoader.class.getProtectionDomain().getCodeSource().getLocation();
    return new IsolatingLoader(URI.create("jar:" + jar + "!/isolated/").toURL(), parent);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("catspec.agent.entry.")) {
      return Class.forName(name);
    }
    if (!name.startsWith("catspec.") && !name.startsWith("net.bytebuddy.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }
}
