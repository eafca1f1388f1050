// All that a Material's shader can use. Every name of Lathe's starts with lt_ or LT_, and the
// user's text comes last, so that neither can get in the other's way.
uniform sampler2D lt_texture; // The picture that is drawn, or white.
uniform float lt_time;        // The game's seconds.
uniform vec2 lt_screen_size;  // In logical pixels.
vec4 lt_frame;                // The x, y, width and height of the part of lt_texture that is drawn.
vec4 lt_tint;                 // What the picture is multiplied by.
vec2 lt_pixel;                // Where this is on the screen, in logical pixels from the top left.
vec3 lt_position;             // Where it is in the world.
vec3 lt_normal, lt_to_eye;    // In 3D: the way that the surface faces, and the way to the camera.
vec3 lt_emission;             // In 3D: set it to make the surface glow.

vec4 shade(vec4 color, vec2 uv);
