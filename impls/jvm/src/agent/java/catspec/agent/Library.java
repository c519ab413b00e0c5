package catspec.agent;

import catspec.recorder.Interfaces;
import catspec.recorder.Mark;
import catspec.recorder.Name;
import catspec.recorder.Tape;
import catspec.recorder.Warnings;
import catspec.reproduce.quoted.Reflective;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Table;

/**
 * A table format whose own catalog and commits the agent watches. So it sees exactly what the connector's commands and
 * procedures change, and the job's own code too. The library is reached by reflection, in whichever loader has it.
 */
abstract class Library implements Bypasses {
  /** What a commit amounts to, once it has ended. */
  interface Commit {
    /** @param alone whether no other name in a trace has the location, so that the commit is sure to be this one's */
    List<ObjectNode> lines(Name name, boolean alone, Object result, Throwable failure);
  }

  private final Watches watches;
  private final Locations locations = new Locations();
  private final String pluginInterface;

  /** The interface is the one that the library's catalog plugins have. */
  Library(Watches watches, String pluginInterface) {
    this.watches = watches;
    this.pluginInterface = pluginInterface;
  }

  /** Starts to watch the library behind a plugin. Throws if this release of it is not as expected. */
  abstract void watchBehind(Object catalog, Tape tape);

  /** Whether the plugin is this library's, and is now watched. */
  final boolean attach(Object catalog, Tape tape) {
    if (Interfaces.of(catalog.getClass()).noneMatch(type -> type.getName().equals(pluginInterface))) {
      return false;
    }
    try {
      watchBehind(catalog, tape);
      return true;
    } catch (RuntimeException | LinkageError problem) {
      Warnings.once("The commits of " + catalog.getClass().getName() + " are marked and not recorded: " + problem);
      return false;
    }
  }

  final Watches watches() {
    return watches;
  }

  /** Those of the classes that the object's loader has. */
  static Stream<Class<?>> find(Object beside, String... names) {
    return Stream.of(names).flatMap(name -> {
      try {
        return Stream.of(Class.forName(name, false, beside.getClass().getClassLoader()));
      } catch (ClassNotFoundException e) {
        return Stream.empty();
      }
    });
  }

  /** Notes where a table or view is, if it is one and says so. */
  final void locate(Tape tape, Name name, Object relation, Object committer) {
    Object properties = relation instanceof Table table ? table.properties()
        : relation != null && relation.getClass().getSimpleName().endsWith("View")
            ? Reflective.invoke(relation, "properties") : null;
    if (properties instanceof Map<?, ?> map && map.get("location") instanceof String location) {
      locations.put(tape, name, location, committer);
    }
  }

  @Override
  public final void moved(Tape tape, Name from, Name to) {
    locations.move(tape, from, to);
  }

  @Override
  public final void beganTransaction(Tape tape, Object transaction) {
    new TransactionObserver(watches, tape).watch(transaction);
  }

  /** Begins a write on the library's own catalog, and marks those names. */
  final BiConsumer<Object, Throwable> beginCatalogWrite(Tape tape, String method, List<Mark> marks) {
    if (tape.noteIfInside(method)) {
      return null;
    }
    marks.stream().filter(mark -> mark.changed() == Mark.Changed.ANYTHING)
        .forEach(mark -> locations.move(tape, mark.name(), null));
    return tape.beginAround(method, marks);
  }

  /** Begins a commit at a location, in each trace that has something there. */
  final BiConsumer<Object, Throwable> beginCommit(String method, Object location, Object committer, Commit commit) {
    List<Locations.Owner> owners = locations.ownersOf(location.toString(), committer);
    Map<Object, List<Locations.Owner>> byTrace =
        owners.stream().collect(Collectors.groupingBy(owner -> owner.tape().trace()));
    return Watches.all(byTrace.values().stream().map(there -> {
      // Names that differ only in case, and have one location, are one table.
      Collection<Name> names = there.stream().sorted(Comparator.comparing(owner -> !owner.cached()))
          .map(Locations.Owner::name).collect(Collectors.toMap(Name::folded, name -> name, (one, other) -> one))
          .values();
      boolean alone = byTrace.size() == 1 && names.size() == 1;
      return there.get(0).tape().beginAround(method, there.size() == 1 && there.get(0).cached(),
          (result, failure) -> names.stream().flatMap(name -> commit.lines(name, alone, result, failure).stream())
              .toList(),
          names.stream().map(name -> new Mark(name, Mark.Changed.CONTENT, "a commit")).toList());
    }).toList());
  }
}
