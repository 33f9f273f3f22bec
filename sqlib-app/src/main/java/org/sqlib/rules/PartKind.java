package org.sqlib.rules;

import org.sqlib.access.Caller;
import org.sqlib.library.Content;
import org.sqlib.library.Lookup;
import org.sqlib.library.Member;
import org.sqlib.library.MemberKind;
import org.sqlib.library.Naming;
import org.sqlib.library.VersionedKind;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.syntax.Document;
import org.sqlib.srl.syntax.SrlParser;
import org.sqlib.store.Entity;

/** What a rule set can be assembled from: a single rule, or a block of data. Kept as written. */
public final class PartKind extends MemberKind implements VersionedKind<Member, PartKind.Text> {
  public static final Naming RULE = new Naming("rule", "rules");
  public static final Naming DATA_BLOCK = new Naming("data-block", "data-blocks");

  /** A version's content. */
  public record Text(String srl) {}

  /** The kind is {@link #RULE} or {@link #DATA_BLOCK}. */
  public PartKind(Naming naming, Lookup lookup) {
    super(naming, lookup);
  }

  @Override
  public Class<Text> contentType() {
    return Text.class;
  }

  @Override
  public String saveDescription() {
    return "Save the next version of a " + naming().noun() + ": " + shape() + ".";
  }

  @Override
  public Content accept(Caller caller, Entity entity, Text text) {
    Document document = SrlParser.parse(text.srl(), null);
    boolean fits =
        naming().equals(RULE)
            ? (document.rules().size() == 1 && document.data().isEmpty())
            : (document.rules().isEmpty() && !document.data().isEmpty());
    if (!fits || !document.imports().isEmpty()) {
      throw SqlibException.invalid(
          "A " + naming().noun() + " is " + shape() + ". Save a whole document as a rule set.");
    }
    Analysis.of(text.srl()).requireValid();
    return Content.of(text);
  }

  private String shape() {
    return (naming().equals(RULE) ? "one RULE" : "DATA") + " in SRL, with its prefixes";
  }
}
