package catspec.wire;

import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells from its stack whether an exception was raised by the bridge's own code or by the catalog's. */
final class Origin {
  private static final String CODECS = "catspec.wire.";
  private static final List<String> OWN = List.of(CODECS, "catspec.bridge.", "catspec.reproduce.");
  /** What both call. A frame in these packages leaves the question to the frame that called it. */
  private static final List<String> LIBRARIES = List.of("java.", "jdk.", "sun.", "scala.", "com.fasterxml.",
      "org.json4s.", "org.antlr.", "org.apache.spark.sql.types.", "org.apache.spark.sql.errors.",
      "org.apache.spark.sql.catalyst.parser.", "org.apache.spark.sql.catalyst.util.");

  private Origin() {}

  /** Whether the bridge raised it, itself or in a library, with no code of the catalog in between. */
  static boolean isBridge(Throwable failure) {
    // The second is what a map throws that the catalog has handed out and goes on changing.
    if (failure instanceof BadResult || failure instanceof ConcurrentModificationException) {
      return false;
    }
    return frames(failure).filter(frame -> !isIn(LIBRARIES, frame)).limit(1).anyMatch(frame -> isIn(OWN, frame));
  }

  /** Whether it was raised under a codec. One that decodes a call runs no code of the catalog. */
  static boolean isUnderCodec(Throwable failure) {
    return frames(failure).anyMatch(frame -> frame.startsWith(CODECS));
  }

  /** Whether it was raised in answer to `commitStagedChanges`. */
  static boolean isUnderStagedCommit(Throwable failure) {
    return Stream.of(failure.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("commitStaged") && isIn(OWN, frame.getClassName()));
  }

  /** The method of the catalog's code that the bridge was calling, if it was raised there. */
  static Optional<String> methodCalled(Throwable failure) {
    return Stream.of(failure.getStackTrace()).takeWhile(frame -> !isIn(OWN, frame.getClassName()))
        .filter(frame -> !isIn(LIBRARIES, frame.getClassName())).reduce((inner, outer) -> outer)
        .map(StackTraceElement::getMethodName);
  }

  private static Stream<String> frames(Throwable failure) {
    return Stream.of(failure.getStackTrace()).map(StackTraceElement::getClassName);
  }

  private static boolean isIn(List<String> packages, String frame) {
    return packages.stream().anyMatch(frame::startsWith);
  }
}
