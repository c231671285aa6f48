# Reads prototypes as api/declarations.awk prints them, and writes for each function a wrapper that paints the
# stack, for the linker's --wrap.
BEGIN { print "#include \"aabb2d.h\"\n#include \"paint.h\"" }

sub(/^function /, "") {
    match($0, /aabb2d_[a-z_0-9]*\(/)
    result = substr($0, 1, RSTART - 1)
    name = substr($0, RSTART, RLENGTH - 1)
    parameters = substr($0, RSTART + RLENGTH - 1)
    arguments = parameters == "(void)" ? "()" : parameters
    gsub(/[a-z_0-9 ]+ \**/, "", arguments)
    has_result = result != "void "

    print result "__real_" name parameters ";"
    print result "__wrap_" name parameters " {"
    print "    static stack_record record = {\"" name "\", 0};"
    print "    uint32_t *stack_top;"
    print "    __asm__ volatile(\"mov %0, sp\" : \"=r\"(stack_top));"
    print "    paint_stack(stack_top);"
    print "    " (has_result ? result "returned = " : "") "__real_" name arguments ";"
    print "    measure_stack(stack_top, &record);"
    print (has_result ? "    return returned;\n}" : "}")
}
