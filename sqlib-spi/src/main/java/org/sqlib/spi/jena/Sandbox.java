package org.sqlib.spi.jena;

import java.util.function.Supplier;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.QueryBuildException;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.engine.main.QC;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprException;
import org.apache.jena.sparql.expr.ExprTransformer;
import org.apache.jena.sparql.function.FunctionRegistry;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.sys.JenaSystem;
import org.apache.jena.update.UpdateException;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * What Jena needs to evaluate a stranger's expressions: nothing that reads a file, loads a class or
 * opens a connection, and nothing that outlasts its cancellation. Jena's global settings are
 * neither read nor changed.
 */
public final class Sandbox {
  static {
    JenaSystem.init();
  }

  private static final FunctionRegistry FUNCTIONS = new SafeFunctions();

  private Sandbox() {}

  /** The functions that may be called by IRI. Do not change it. */
  public static FunctionRegistry functions() {
    return FUNCTIONS;
  }

  /** A context for one run, in which {@code NOW()} is this moment. */
  public static Context context(Cancellation cancellation) {
    Context context = contextWithoutClock(cancellation);
    Context.setCurrentDateTime(context);
    return context;
  }

  static Context contextWithoutClock(Cancellation cancellation) {
    Context context = new Context();
    context.set(ARQConstants.symCancelQuery, cancellation.signal());
    context.set(ARQ.propertyFunctions, false);
    FunctionRegistry.set(context, FUNCTIONS);
    // Jena takes the executor from the context only when it evaluates an EXISTS.
    QC.setFactory(context, execution -> new SandboxedExecutor(execution, true));
    return context;
  }

  /**
   * The same expression, made interruptible and bounded in size. Evaluate it in a {@link #context},
   * inside {@link #run}.
   *
   * @throws SqlibException if it calls Java or script code
   */
  public static Expr guard(Expr expression) {
    return ExprTransformer.transform(new ExpressionGuard(), expression);
  }

  /** Does work on Jena's engine, and reports whatever goes wrong as a {@link SqlibException}. */
  public static <T> T run(Cancellation cancellation, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
      throw explain(failure, cancellation);
    }
  }

  static SqlibException explain(Throwable failure, Cancellation cancellation) {
    cancellation.throwIfCancelled();
    if (failure instanceof SqlibException known) {
      return known;
    }
    if (failure instanceof QueryCancelledException) {
      return new SqlibException(ErrorCode.CANCELLED, "The run was interrupted.");
    }
    if (failure instanceof OutOfMemoryError) {
      return HeapGuard.refusal();
    }
    if (failure instanceof StackOverflowError) {
      return new SqlibException(
          ErrorCode.TOO_LARGE,
          "The query nests too deeply, or a regular expression repeats a group over too long a"
              + " text. Simplify it.");
    }
    if (failure instanceof QueryBuildException
        || failure instanceof ExprException
        || failure instanceof UpdateException) {
      return new SqlibException(
          ErrorCode.INVALID_INPUT, "This cannot be run: " + failure.getMessage(), failure);
    }
    return new SqlibException(ErrorCode.BACKEND_FAILED, "The store failed to answer.", failure);
  }
}
