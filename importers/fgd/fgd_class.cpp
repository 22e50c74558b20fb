#include "importers/fgd/fgd_class.h"

#include "core/base/text.h"
#include "core/schema/describe.h"
#include "importers/fgd/fgd_model.h"

namespace trichord {
namespace {

using Lexeme = FgdToken::Kind;

void skipToClosingBracket(FgdTokens& tokens) {
    for (int depth = 1; depth > 0; tokens.next()) {
        if (tokens.at(Lexeme::End) || tokens.at("@")) {
            tokens.refuse("\")\"");
        }
        depth += static_cast<int>(tokens.at("(")) - static_cast<int>(tokens.at(")"));
    }
}

Vec3 readFgdVector(FgdTokens& tokens) {
    Vec3 vector(0);
    for (int axis = 0; axis < 3; ++axis) {
        vector[axis] = parseNumber(tokens.expect(Lexeme::Number, "a number").text).value_or(0);
    }
    return vector;
}

/// Nothing if no text is next. Long texts are written in parts joined by `+`.
std::string readFgdText(FgdTokens& tokens) {
    std::string text;
    for (bool more = true; more && tokens.at(Lexeme::Text); more = tokens.take("+")) {
        text += tokens.next().text;
    }
    for (std::size_t at = text.find("\\n"); at != std::string::npos; at = text.find("\\n", at)) {
        text.erase(at, 1)[at] = '\n';
    }
    return text;
}

/// What follows each colon, any of which may be left out. Always at least three.
std::vector<std::string> readColonParts(FgdTokens& tokens) {
    std::vector<std::string> parts;
    while (tokens.take(":")) {
        // A bare word is a value, unless it begins the next key.
        const bool bare = tokens.at(Lexeme::Number) || (tokens.at(Lexeme::Word) && !tokens.at("(", 1));
        parts.push_back(bare ? tokens.next().text : readFgdText(tokens));
    }
    parts.resize(std::max<std::size_t>(parts.size(), 3));
    return parts;
}

std::vector<KeyOption> readFgdOptions(FgdTokens& tokens, bool flags) {
    std::vector<KeyOption> options;
    tokens.expect("[");
    while (!tokens.take("]")) {
        if (flags ? !tokens.at(Lexeme::Number) : tokens.at(Lexeme::Symbol) || tokens.at(Lexeme::End)) {
            tokens.refuse(flags ? "a flag's value or \"]\"" : "a choice or \"]\"");
        }
        const std::string value = tokens.next().text;
        const std::vector<std::string> parts = readColonParts(tokens);
        options.push_back({value, parts[0], flags && parseNumber(parts[1]).value_or(0) != 0});
    }
    return options;
}

/// Games read every number as a float, and levels do hold fractions in keys that an FGD calls `integer`.
KeyDefinition keyOfType(const std::string& name, std::string_view type, FieldInfo info) {
    if (type == "integer" || type == "float") {
        return {looseField<double>(name, info)};
    }
    if (type == "flags") {
        return {looseField<std::int64_t>(name, info), KeyRole::Flags};
    }
    if (type == "boolean") {
        return {looseField<bool>(name, info)};
    }
    if (type == "color1" || type == "origin" || type == "vector") {
        info.hint = type == "color1" ? FieldHint::Color : FieldHint::None;
        return {looseField<Vec3>(name, info)};
    }
    KeyDefinition key{looseField<std::string>(name, info)};
    if (type == "choices") {
        key.role = KeyRole::Choice;
    } else if (type == "target_source" || type == "target_destination") {
        key.role = type == "target_source" ? KeyRole::Name : KeyRole::Target;
    }
    return key;
}

void readFgdKey(FgdTokens& tokens, EntityDefinition& definition) {
    const FgdToken& first = tokens.expect(Lexeme::Word, "a key's name or \"]\"");
    // Source's inputs and outputs are not keys.
    const bool signal = (first.text == "input" || first.text == "output") && tokens.at(Lexeme::Word);
    const std::string name = signal ? tokens.next().text : first.text;
    tokens.expect("(");
    tokens.take("*");
    const std::string type = lowercase(tokens.expect(Lexeme::Word, "a type").text);
    tokens.expect(")");
    bool readOnly = false;
    while (tokens.at(Lexeme::Word) && (tokens.peek().text == "readonly" || tokens.peek().text == "report")) {
        readOnly = tokens.next().text == "readonly" || readOnly;
    }
    const std::vector<std::string> parts = readColonParts(tokens);
    const char* between = parts[0].empty() || parts[2].empty() ? "" : "\n";
    KeyDefinition key = keyOfType(name, type, {.help = parts[0] + between + parts[2], .source = "The game's FGD file"});
    key.readOnly = readOnly;
    if (!parts[1].empty()) {
        if (Result<Value> value = parseField(key.field, parts[1])) {
            key.field.defaultValue = std::move(*value);
        } else {
            key.field = looseField<std::string>(name, key.field, parts[1]);
        }
    }
    if (tokens.take("=")) {
        key.options = readFgdOptions(tokens, key.role == KeyRole::Flags);
        key.role = key.role == KeyRole::Flags ? KeyRole::Flags : KeyRole::Choice;
    }
    if (!signal) {
        definition.define(std::move(key));
    }
}

void readModelOrWarn(FgdTokens& tokens, FgdClass& read, Diagnostics& diagnostics) {
    const std::size_t start = tokens.position();
    try {
        KeyExpression model = readFgdModel(tokens);
        tokens.expect(")");
        read.own.model.operands.push_back(std::move(model));
    } catch (const FgdFault& fault) {
        diagnostics.emplace_back(fault.diagnostic).message += "; the class is drawn without its model";
        tokens.seek(start);
        skipToClosingBracket(tokens);
    }
}

void readClassProperty(FgdTokens& tokens, FgdClass& read, Diagnostics& diagnostics) {
    const std::string name = lowercase(tokens.expect(Lexeme::Word, "\"=\" and the class's name").text);
    if (!tokens.take("(")) {
        return;
    }
    if (name == "model" || name == "studio" || name == "studioprop") {
        readModelOrWarn(tokens, read, diagnostics);
        return;
    }
    if (name == "base") {
        for (; tokens.at(Lexeme::Word); tokens.take(",")) {
            read.bases.push_back(tokens.next().text);
        }
    } else if (name == "size") {
        const Vec3 first = readFgdVector(tokens);
        const bool corners = tokens.take(",");
        read.own.bounds.add(corners ? first : first / 2.0);
        read.own.bounds.add(corners ? readFgdVector(tokens) : first / -2.0);
    } else if (name == "color") {
        const Vec3 color = readFgdVector(tokens);
        read.own.color = glm::clamp(std::max({color.x, color.y, color.z}) > 1 ? color / 255.0 : color, 0.0, 1.0);
        read.hasColor = true;
    }
    skipToClosingBracket(tokens);
}

} // namespace

FgdClass readFgdClass(FgdTokens& tokens, FgdClass::Kind kind, Diagnostics& diagnostics) {
    FgdClass read{kind};
    while (!tokens.take("=")) {
        readClassProperty(tokens, read, diagnostics);
    }
    read.own.place = tokens.place();
    read.own.name = tokens.expect(Lexeme::Word, "the class's name").text;
    read.own.help = readColonParts(tokens).front();
    tokens.expect("[");
    while (!tokens.take("]")) {
        readFgdKey(tokens, read.own);
        if (constexpr std::size_t kMostKeys = 2000; read.own.keys.size() > kMostKeys) {
            throw FgdFault{
                {Severity::Warning, "a class may have at most " + std::to_string(kMostKeys) + " keys", read.own.place}};
        }
    }
    return read;
}

} // namespace trichord
