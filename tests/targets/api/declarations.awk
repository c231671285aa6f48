# Turns preprocessed declarations into one line for each function, type, struct field and enum constant.
# A field's line holds its place, so that only additions at the end leave the other lines as they were.

function tidy(text) {
    gsub(/[ \t]+/, " ", text)
    gsub(/ ?, ?/, ", ", text)
    gsub(/\( /, "(", text)
    gsub(/ \)/, ")", text)
    gsub(/^ | $/, "", text)
    return text
}

function print_field(owner, place, field) {
    if (field ~ /[ *]a2_/) return # private
    print "field " owner " " place ": " field
}

function print_fields(owner, body,    statements, count, names, name_count, type, place, i, k) {
    count = split(body, statements, ";")
    for (i = 1; i < count; i++) {
        if (statements[i] ~ /\(/) {
            print_field(owner, ++place, tidy(statements[i]))
            continue
        }
        name_count = split(tidy(statements[i]), names, ", ")
        type = names[1]
        sub(/[^ ]*$/, "", type)
        for (k = 1; k <= name_count; k++) print_field(owner, ++place, (k == 1 ? "" : type) names[k])
    }
}

function print_constants(body,    names, count, i) {
    count = split(body, names, ",")
    for (i = 1; i <= count; i++) if (match(names[i], /AABB2D_[A-Z0-9_]*/)) print "constant " substr(names[i], RSTART, RLENGTH)
}

function print_declaration(text,    parts) {
    if (split(text, parts, /[{}]/) == 1) {
        print (text ~ /^typedef/ ? "" : "function ") text
    } else if (parts[1] ~ /enum/) {
        print_constants(parts[2])
    } else {
        print tidy(parts[1] parts[3])
        print_fields(tidy(parts[3]), parts[2])
    }
}

!/^#/ { source = source " " $0 }

END {
    gsub(/__attribute__ *\(\([a-z_]*(\([0-9]*\))?\)\)/, "", source)
    count = split(source, pieces, ";")
    for (i = 1; i < count; i++) {
        pending = pending pieces[i]
        if (pending ~ /[{]/ && pending !~ /[}]/) {
            pending = pending ";"
        } else {
            print_declaration(tidy(pending))
            pending = ""
        }
    }
}
