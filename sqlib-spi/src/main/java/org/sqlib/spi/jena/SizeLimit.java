package org.sqlib.spi.jena;

import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.NodeValue;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Passes a value through unless it is huge: thirty doublings in a row would fill any heap. */
final class SizeLimit extends ExprFunction1 {
  private static final int MAX_CHARACTERS = 1 << 24;
  private static final int WORTH_A_HEAP_CHECK = 4096;
  private static final int MAX_DIGITS = 10_000;
  private static final int MAX_BITS = (int) (MAX_DIGITS / Math.log10(2));

  SizeLimit(Expr value) {
    super(value, "sizeLimit");
  }

  static void checkLength(int characters) {
    if (characters > MAX_CHARACTERS) {
      throw tooLarge("a string of more than " + MAX_CHARACTERS + " characters");
    }
  }

  @Override
  public NodeValue eval(NodeValue value) {
    if (value.isString() || value.isLangString()) {
      checkLength(value.getString().length());
      if (value.getString().length() > WORTH_A_HEAP_CHECK) {
        HeapGuard.check();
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
