package catspec.wire;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What is said of a catalog in the reply to `initialize` and in the header of a trace. */
public final class CatalogInfo {
  private CatalogInfo() {}

  /** The keys that both have. The interfaces and features are those common to both, and the further ones. */
  public static ObjectNode describe(Class<?> catalog, List<Class<?>> moreInterfaces, List<String> moreFeatures) {
    ObjectNode info = Json.object().put("dialect", "spark").put("contract", SparkRelease.CONTRACT);
    ArrayNode interfaces = info.put("product", product(catalog)).putArray("interfaces");
    Stream.concat(SparkRelease.INTERFACES.stream(), moreInterfaces.stream())
        .filter(type -> type.isAssignableFrom(catalog)).map(Class::getSimpleName).forEach(interfaces::add);
    ArrayNode features = info.putArray("features");
    Stream.concat(SparkRelease.FEATURES.stream(), moreFeatures.stream()).forEach(features::add);
    return info;
  }

  /** The jar or folder that a class came from, if it is a file. */
  public static Optional<Path> origin(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (source == null || source.getLocation() == null || !source.getLocation().getProtocol().equals("file")) {
      return Optional.empty();
    }
    try {
      return Optional.of(Path.of(source.getLocation().toURI()));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  private static String product(Class<?> catalog) {
    String jar = origin(catalog).map(path -> path.getFileName().toString()).orElse("");
    String version = Objects.requireNonNullElse(catalog.getPackage().getImplementationVersion(), "");
    String release = ((jar.endsWith(".jar") ? jar : "") + (jar.contains(version) ? "" : " " + version)).strip();
    return catalog.getName() + (release.isEmpty() ? "" : " (" + release + ")") + " on " + SparkRelease.title();
  }
}
