package probe;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Top-level namespaces in one store for the JVM. It writes a while after it has looked, and an instance keeps its first
 * answer for a namespace's properties. With the option `orderly` it does neither.
 */
public final class HastyCatalog implements SupportsNamespaces {
  private static final Map<String, Map<String, String>> STORE = new ConcurrentHashMap<>();

  private final Map<String, Map<String, String>> cache = new ConcurrentHashMap<>();
  private boolean orderly;

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    orderly = options.getBoolean("orderly", false);
  }

  @Override
  public String name() {
    return "hasty";
  }

  @Override
  public String[][] listNamespaces() {
    return STORE.keySet().stream().map(name -> new String[] {name}).toArray(String[][]::new);
  }

  @Override
  public String[][] listNamespaces(String[] parent) {
    return new String[0][];
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(String[] namespace) {
    return orderly ? STORE.get(namespace[0]) : cache.computeIfAbsent(namespace[0], STORE::get);
  }

  @Override
  public void createNamespace(String[] namespace, Map<String, String> properties)
      throws NamespaceAlreadyExistsException {
    synchronized (lock()) {
      if (STORE.containsKey(namespace[0])) {
        throw new NamespaceAlreadyExistsException(namespace);
      }
      writeLater(namespace, properties);
    }
  }

  @Override
  public void alterNamespace(String[] namespace, NamespaceChange... changes) {
    synchronized (lock()) {
      Map<String, String> properties = new HashMap<>(STORE.get(namespace[0]));
      NamespaceChange.SetProperty change = (NamespaceChange.SetProperty) changes[0];
      properties.put(change.property(), change.value());
      writeLater(namespace, properties);
    }
  }

  @Override
  public boolean dropNamespace(String[] namespace, boolean cascade) {
    return STORE.remove(namespace[0]) != null;
  }

  private Object lock() {
    return orderly ? STORE : new Object();
  }

  private static void writeLater(String[] namespace, Map<String, String> properties) {
    LockSupport.parkNanos(2_000_000);
    STORE.put(namespace[0], properties);
  }
}
