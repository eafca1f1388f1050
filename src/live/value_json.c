#include "live/value_json.h"

#include "project/json.h"

static void add_vector(GString *out, const float *parts) {
    int count = 3;
    while (count > 1 && isnan(parts[count - 1])) {
        count--;
    }
    for (int i = 0; i < count; i++) {
        json_add_number(g_string_append(out, i ? "," : "["), parts[i], true);
    }
    g_string_append_c(out, ']');
}

void value_add_json(GString *out, const LtField *field, const Value *value) {
    switch (value->kind) {
    case VALUE_BOOL:
        g_string_append(out, value->boolean ? "true" : "false");
        break;
    case VALUE_INTEGER:
        g_string_append_printf(
            out, field->type_ == LT_VALUE_UINT ? "%" G_GUINT64_FORMAT : "%" G_GINT64_FORMAT,
            value->integer);
        break;
    case VALUE_NUMBER:
        json_add_number(out, value->number, field->size_ == sizeof(float));
        break;
    case VALUE_TEXT:
        json_add_string(out, value->text);
        break;
    case VALUE_VECTOR:
        add_vector(out, value->parts);
        break;
    case VALUE_COLOR:
        g_string_append_printf(out, "\"#%02x%02x%02x%02x\"", value->color.r, value->color.g,
                               value->color.b, value->color.a);
        break;
    case VALUE_LIST:
        g_string_append_c(out, '[');
        for (uint32_t i = 0; i < value->count; i++) {
            value_add_json(g_string_append(out, i ? "," : ""), field, &value->items[i]);
        }
        g_string_append_c(out, ']');
        break;
    default:
        g_string_append(out, "null");
    }
}
