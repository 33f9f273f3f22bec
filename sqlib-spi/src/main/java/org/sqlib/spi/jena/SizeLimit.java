package org.sqlib.spi.jena;

import java.util.List;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.NodeValue;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Passes a value through unless it is huge: thirty doublings in a row would fill any heap. */
final class SizeLimit extends ExprFunction1 {
  private static final int MAX_CHARACTERS =
      (int) Math.min(1 << 24, Runtime.getRuntime().maxMemory() / 32);
  private static final int WORTH_A_HEAP_CHECK = 4096;
  private static final int MAX_DIGITS = 10_000;
  private static final int MAX_BITS = (int) (MAX_DIGITS / Math.log10(2));

  SizeLimit(Expr value) {
    super(value, "sizeLimit");
  }

  /** Before joining these values, with a separator of this length between them. */
  static void checkJoined(List<NodeValue> parts, int separator) {
    long characters = 0;
    for (NodeValue part : parts) {
      characters += part.asString().length() + separator;
    }
    checkLength(characters - separator);
  }

  static void checkLength(long characters) {
    if (characters > MAX_CHARACTERS) {
      throw tooLarge("a string of more than " + MAX_CHARACTERS + " characters");
    }
  }

  @Override
  public NodeValue eval(NodeValue value) {
    return checked(value);
  }

  static NodeValue checked(NodeValue value) {
    if (value.isString() || value.isLangString()) {
      checkLength(value.getString().length());
      if (value.getString().length() > WORTH_A_HEAP_CHECK) {
        HeapGuard.checkWith(value.getString());
      }
    } else if (hasTooManyDigits(value)) {
      throw tooLarge("a number of more than " + MAX_DIGITS + " digits");
    }
    return value;
  }

  private static boolean hasTooManyDigits(NodeValue value) {
    if (value.isInteger()) {
      return value.getInteger().bitLength() > MAX_BITS;
    }
    return value.isDecimal()
        && (value.getDecimal().unscaledValue().bitLength() > MAX_BITS
            || Math.abs(value.getDecimal().scale()) > MAX_DIGITS);
  }

  @Override
  public Expr copy(Expr value) {
    return new SizeLimit(value);
  }

  private static SqlibException tooLarge(String what) {
    return new SqlibException(
        ErrorCode.TOO_LARGE, "An expression computes " + what + ". Compute a smaller value.");
  }
}
