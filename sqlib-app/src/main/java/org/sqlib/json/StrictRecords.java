package org.sqlib.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Makes Jackson hold records to their declared nullness, and strings to whole characters. */
final class StrictRecords extends SimpleModule {
  StrictRecords() {
    addDeserializer(String.class, new WholeCharacters());
  }

  @Override
  public void setupModule(SetupContext context) {
    super.setupModule(context);
    context.appendAnnotationIntrospector(new Nullness());
  }

  /** Compares names, because a plugin's class loader may have its own copy of the annotation. */
  static boolean isNullable(AnnotatedType type) {
    for (var annotation : type.getAnnotations()) {
      if (annotation.annotationType().getName().equals(Nullable.class.getName())) {
        return true;
      }
    }
    return false;
  }

  private static final class Nullness extends NopAnnotationIntrospector {
    @Override
    public JsonSetter.Value findSetterInfo(Annotated annotated) {
      if (annotated instanceof AnnotatedParameter parameter
          && parameter.getDeclaringClass().isRecord()) {
        RecordComponent[] components = parameter.getDeclaringClass().getRecordComponents();
        if (parameter.getOwner().getParameterCount() == components.length) {
          boolean nullable = isNullable(components[parameter.getIndex()].getAnnotatedType());
          return JsonSetter.Value.construct(nullable ? Nulls.SET : Nulls.FAIL, Nulls.FAIL);
        }
      }
      return JsonSetter.Value.empty();
    }
  }

  /** Half of a surrogate pair would silently become '?' on its way to UTF-8. */
  private static final class WholeCharacters extends StringDeserializer {
    @Override
    public String deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      String text = super.deserialize(parser, context);
      for (int at = 0; at < text.length(); at++) {
        if (Character.isSurrogate(text.charAt(at))) {
          if (!Character.isSupplementaryCodePoint(text.codePointAt(at))) {
            throw JsonMappingException.from(parser, "it holds half of a surrogate pair");
          }
          at++;
        }
      }
      return text;
    }
  }
}
