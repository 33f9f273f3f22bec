package org.sqlib.srl.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.jena.sparql.expr.E_BNode;
import org.apache.jena.sparql.expr.E_Datatype;
import org.apache.jena.sparql.expr.E_DateTimeDay;
import org.apache.jena.sparql.expr.E_DateTimeHours;
import org.apache.jena.sparql.expr.E_DateTimeMinutes;
import org.apache.jena.sparql.expr.E_DateTimeMonth;
import org.apache.jena.sparql.expr.E_DateTimeSeconds;
import org.apache.jena.sparql.expr.E_DateTimeTZ;
import org.apache.jena.sparql.expr.E_DateTimeTimezone;
import org.apache.jena.sparql.expr.E_DateTimeYear;
import org.apache.jena.sparql.expr.E_HasLang;
import org.apache.jena.sparql.expr.E_HasLangDir;
import org.apache.jena.sparql.expr.E_IRI;
import org.apache.jena.sparql.expr.E_If;
import org.apache.jena.sparql.expr.E_IsBlank;
import org.apache.jena.sparql.expr.E_IsIRI;
import org.apache.jena.sparql.expr.E_IsLiteral;
import org.apache.jena.sparql.expr.E_IsNumeric;
import org.apache.jena.sparql.expr.E_IsTriple;
import org.apache.jena.sparql.expr.E_IsURI;
import org.apache.jena.sparql.expr.E_Lang;
import org.apache.jena.sparql.expr.E_LangDir;
import org.apache.jena.sparql.expr.E_LangMatches;
import org.apache.jena.sparql.expr.E_Now;
import org.apache.jena.sparql.expr.E_NumAbs;
import org.apache.jena.sparql.expr.E_NumCeiling;
import org.apache.jena.sparql.expr.E_NumFloor;
import org.apache.jena.sparql.expr.E_NumRound;
import org.apache.jena.sparql.expr.E_Regex;
import org.apache.jena.sparql.expr.E_SameTerm;
import org.apache.jena.sparql.expr.E_Str;
import org.apache.jena.sparql.expr.E_StrAfter;
import org.apache.jena.sparql.expr.E_StrBefore;
import org.apache.jena.sparql.expr.E_StrConcat;
import org.apache.jena.sparql.expr.E_StrContains;
import org.apache.jena.sparql.expr.E_StrDatatype;
import org.apache.jena.sparql.expr.E_StrEncodeForURI;
import org.apache.jena.sparql.expr.E_StrEndsWith;
import org.apache.jena.sparql.expr.E_StrLang;
import org.apache.jena.sparql.expr.E_StrLangDir;
import org.apache.jena.sparql.expr.E_StrLength;
import org.apache.jena.sparql.expr.E_StrLowerCase;
import org.apache.jena.sparql.expr.E_StrReplace;
import org.apache.jena.sparql.expr.E_StrStartsWith;
import org.apache.jena.sparql.expr.E_StrSubstring;
import org.apache.jena.sparql.expr.E_StrUUID;
import org.apache.jena.sparql.expr.E_StrUpperCase;
import org.apache.jena.sparql.expr.E_TripleFn;
import org.apache.jena.sparql.expr.E_TripleObject;
import org.apache.jena.sparql.expr.E_TriplePredicate;
import org.apache.jena.sparql.expr.E_TripleSubject;
import org.apache.jena.sparql.expr.E_UUID;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;
import org.jspecify.annotations.Nullable;

/** The functions that SRL calls by name, as Jena's expressions. */
final class Builtins {
  /** A function, with the numbers of arguments that it takes. */
  record Builtin(int fewest, int most, BiFunction<List<Expr>, String, Expr> fromArgumentsAndBase) {
    String arity() {
      return fewest == most
          ? fewest + (most == 1 ? " argument" : " arguments")
          : fewest + " or " + most + " arguments";
    }
  }

  private static final Map<String, Builtin> BY_NAME = new HashMap<>();

  static {
    add("NOW", 0, 0, none -> new E_Now());
    add("UUID", 0, 0, none -> new E_UUID());
    add("STRUUID", 0, 0, none -> new E_StrUUID());
    add("BNODE", 0, 1, a -> a.isEmpty() ? E_BNode.create() : E_BNode.create(a.get(0)));
    BY_NAME.put("IRI", new Builtin(1, 1, (a, base) -> new E_IRI(base, a.get(0))));
    BY_NAME.put("URI", new Builtin(1, 1, (a, base) -> new E_IRI(base, a.get(0))));
    unary("STR", E_Str::new);
    unary("LANG", E_Lang::new);
    unary("LANGDIR", E_LangDir::new);
    unary("DATATYPE", E_Datatype::new);
    unary("ABS", E_NumAbs::new);
    unary("CEIL", E_NumCeiling::new);
    unary("FLOOR", E_NumFloor::new);
    unary("ROUND", E_NumRound::new);
    unary("STRLEN", E_StrLength::new);
    unary("UCASE", E_StrUpperCase::new);
    unary("LCASE", E_StrLowerCase::new);
    unary("ENCODE_FOR_URI", E_StrEncodeForURI::new);
    unary("YEAR", E_DateTimeYear::new);
    unary("MONTH", E_DateTimeMonth::new);
    unary("DAY", E_DateTimeDay::new);
    unary("HOURS", E_DateTimeHours::new);
    unary("MINUTES", E_DateTimeMinutes::new);
    unary("SECONDS", E_DateTimeSeconds::new);
    unary("TIMEZONE", E_DateTimeTimezone::new);
    unary("TZ", E_DateTimeTZ::new);
    unary("ISIRI", E_IsIRI::new);
    unary("ISURI", E_IsURI::new);
    unary("ISBLANK", E_IsBlank::new);
    unary("ISLITERAL", E_IsLiteral::new);
    unary("ISNUMERIC", E_IsNumeric::new);
    unary("HASLANG", E_HasLang::new);
    unary("HASLANGDIR", E_HasLangDir::new);
    unary("ISTRIPLE", E_IsTriple::new);
    unary("SUBJECT", E_TripleSubject::new);
    unary("PREDICATE", E_TriplePredicate::new);
    unary("OBJECT", E_TripleObject::new);
    binary("LANGMATCHES", E_LangMatches::new);
    binary("CONTAINS", E_StrContains::new);
    binary("STRSTARTS", E_StrStartsWith::new);
    binary("STRENDS", E_StrEndsWith::new);
    binary("STRBEFORE", E_StrBefore::new);
    binary("STRAFTER", E_StrAfter::new);
    binary("STRLANG", E_StrLang::new);
    binary("STRDT", E_StrDatatype::new);
    binary("SAMETERM", E_SameTerm::new);
    add("SUBSTR", 2, 3, a -> new E_StrSubstring(a.get(0), a.get(1), optional(a, 2)));
    add("REGEX", 2, 3, a -> new E_Regex(a.get(0), a.get(1), optional(a, 2)));
    add("IF", 3, 3, a -> new E_If(a.get(0), a.get(1), a.get(2)));
    add("STRLANGDIR", 3, 3, a -> new E_StrLangDir(a.get(0), a.get(1), a.get(2)));
    add("TRIPLE", 3, 3, a -> new E_TripleFn(a.get(0), a.get(1), a.get(2)));
    add("REPLACE", 3, 4, a -> new E_StrReplace(a.get(0), a.get(1), a.get(2), optional(a, 3)));
    add("CONCAT", 0, Integer.MAX_VALUE, a -> new E_StrConcat(new ExprList(a)));
  }

  private Builtins() {}

  static @Nullable Builtin named(String name) {
    return BY_NAME.get(name.toUpperCase(Locale.ROOT));
  }

  private static void add(String name, int fewest, int most, Function<List<Expr>, Expr> make) {
    BY_NAME.put(name, new Builtin(fewest, most, (arguments, base) -> make.apply(arguments)));
  }

  private static void unary(String name, UnaryOperator<Expr> make) {
    add(name, 1, 1, arguments -> make.apply(arguments.get(0)));
  }

  private static void binary(String name, BinaryOperator<Expr> make) {
    add(name, 2, 2, arguments -> make.apply(arguments.get(0), arguments.get(1)));
  }

  private static @Nullable Expr optional(List<Expr> arguments, int index) {
    return index < arguments.size() ? arguments.get(index) : null;
  }
}
