#include "tools/glsl/glsl_check.h"

#include <cstring>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

__attribute__((visibility("default"))) char *glsl_check(const char *source,
                                                        GlslUniformVisitor *visit, void *user) {
    static const bool is_ready = glslang::InitializeProcess();
    glslang::TShader shader(EShLangFragment);
    glslang::TProgram program;
    shader.setStrings(&source, 1);
    if (!is_ready || !shader.parse(GetDefaultResources(), 100, false, EShMsgDefault)) {
        return strdup(shader.getInfoLog());
    }
    program.addShader(&shader);
    if (!program.link(EShMsgDefault) || !program.buildReflection()) {
        return strdup(program.getInfoLog());
    }
    for (int i = 0; i < program.getNumUniformVariables(); i++) {
        const glslang::TObjectReflection &uniform = program.getUniform(i);
        visit(user, uniform.name.c_str(), uniform.index < 0 ? uniform.glDefineType : 0,
              uniform.size);
    }
    return nullptr;
}
