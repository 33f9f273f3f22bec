package org.sqlib.json;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Description;

/** JSON Schemas derived from records, with the nullness that {@link Json} enforces. */
public final class Schemas {
  private static final SchemaGenerator GENERATOR = generator();

  private Schemas() {}

  /** A new schema, without references. */
  public static synchronized ObjectNode of(Type type, Type... typeArguments) {
    return GENERATOR.generateSchema(type, typeArguments);
  }

  private static SchemaGenerator generator() {
    var config =
        new SchemaGeneratorConfigBuilder(
                Json.MAPPER, SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
            .with(Option.INLINE_ALL_SCHEMAS, Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES)
            .without(Option.SCHEMA_VERSION_INDICATOR);
    config
        .forFields()
        .withRequiredCheck(
            field -> !StrictRecords.isNullable(field.getRawMember().getAnnotatedType()))
        .withIgnoreCheck(
            field -> field.getAnnotationConsideringFieldAndGetter(JsonIgnore.class) != null)
        .withPropertyNameOverrideResolver(
            field -> {
              JsonProperty renamed = field.getAnnotation(JsonProperty.class);
              return renamed == null || renamed.value().isEmpty() ? null : renamed.value();
            })
        .withDescriptionResolver(
            field -> {
              Description text = field.getAnnotation(Description.class);
              return text == null || field.isFakeContainerItemScope() ? null : text.value();
            });
    config
        .forTypesInGeneral()
        .withPropertySorter((unusedFirst, unusedSecond) -> 0)
        .withCustomDefinitionProvider((type, context) -> byJackson(type.getErasedType()));
    return new SchemaGenerator(config.build());
  }

  /** Types whose JSON form is Jackson's doing rather than their fields'. */
  private static @Nullable CustomDefinition byJackson(Class<?> type) {
    ObjectNode schema = Json.object();
    if (type.isEnum()) {
      schema.put("type", "string").set("enum", Json.tree(type.getEnumConstants()));
    } else if (type == ObjectNode.class) {
      schema.put("type", "object");
    } else if (!JsonNode.class.isAssignableFrom(type)) {
      return null;
    }
    return new CustomDefinition(schema, true);
  }
}
