import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;

/**
 * Serves Iceberg's REST servlet on loopback. The catalog is catalog.db in the working folder, and
 * metadata files stay in memory, which spares the server Hadoop.
 */
public final class IcebergRestServer {
  private IcebergRestServer() {}

  /** Runs until the process is ended. The one argument is the port. */
  public static void main(String[] args) throws Exception {
    try (JdbcCatalog catalog = new JdbcCatalog()) {
      catalog.initialize(
          "rest",
          Map.of(
              "uri", "jdbc:sqlite:catalog.db?journal_mode=WAL&synchronous=OFF&busy_timeout=30000",
              // The version of the catalog's own tables that has views.
              "jdbc.schema-version", "V1",
              // As in Iceberg's own REST fixture: a table or a view needs its namespace.
              "jdbc.strict-mode", "true",
              "io-impl", InMemoryFileIO.class.getName(),
              "warehouse", "memory://warehouse"));

      ServletContextHandler handler = new ServletContextHandler();
      handler.addServlet(new RESTCatalogServlet(new RESTCatalogAdapter(catalog)), "/*");
      Server server = new Server(new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0])));
      // By default Jetty refuses a path with an encoded % or /, and Iceberg would get the blame.
      server.getConnectors()[0].getConnectionFactory(HttpConnectionFactory.class)
          .getHttpConfiguration().setUriCompliance(UriCompliance.UNSAFE);
      handler.getServletHandler().setDecodeAmbiguousURIs(true);
      server.setHandler(handler);
      server.start();
      server.join();
    }
  }
}
