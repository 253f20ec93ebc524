// cglm includes this by name. Where there is no SSE, physics/vector.h has given it SIMDe's.
