// Grass and trees on the hills of an OpenGL 3.3 host. See docs/opengl.md.
// Usage: opengl [PICTURE.ppm], which saves the first frame and ends.
#include <sward/opengl.h>

#define GL_GLEXT_PROTOTYPES // In place of your loader, such as glad.
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static sward_error error;

static void require(bool done)
{
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static GLFWwindow *open_window(const char *title)
{
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow *window = glfwCreateWindow(960, 540, title, NULL, NULL);
    if (!window) {
        fputs("Cannot open a window with OpenGL 3.3\n", stderr);
        exit(1);
    }
    glfwMakeContextCurrent(window);
    return window;
}

static GLuint link_program(const char *vertex, const char *fragment)
{
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; ++i) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *[]){"#version 330\n", i ? fragment : vertex}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

static void save_picture(const char *path, int width, int height)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    fprintf(file, "P6 %d %d 255\n", width, height);
    static uint8_t row[3 * SWARD_MAX_IMAGE_SIDE];
    for (int y = height - 1; y >= 0; --y) {
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
        fwrite(row, 3, (size_t)width, file);
    }
    fclose(file);
}

// The host's terrain has a height every 2 m. Its quads are split as Sward's are by default.
#define SIDE 257
static float heights[SIDE][SIDE];

static const char terrain_vertex[] =
    "uniform mat4 view_from_world, clip_from_view;"
    "uniform sampler2D heights;"
    "void main() {"
    "    ivec2 at = ivec2(gl_VertexID / 2, gl_InstanceID + 1 - gl_VertexID % 2);"
    "    vec4 place = vec4(2 * at.x - 256, texelFetch(heights, at, 0).r, 2 * at.y - 256, 1);"
    "    gl_Position = clip_from_view * view_from_world * place;"
    "}";

// It is dark between near blades, and takes their colour where they end.
static const char terrain_fragment[] =
    "out vec4 color;"
    "void main() {"
    "    float far = min(0.01 / gl_FragCoord.w, 1);"
    "    color = vec4(mix(vec3(0.2, 0.27, 0.1), vec3(0.42, 0.53, 0.25), far), 1);"
    "}";

static GLuint create_terrain(void)
{
    for (int z = 0; z < SIDE; ++z) {
        for (int x = 0; x < SIDE; ++x) {
            heights[z][x] = 5 * sinf(0.07f * (float)x) * cosf(0.05f * (float)z);
        }
    }
    GLuint texture, vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, SIDE, SIDE, 0, GL_RED, GL_FLOAT, heights);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return link_program(terrain_vertex, terrain_fragment);
}

static sward_world *create_world(sward_observer_id *observer)
{
    sward_world_desc desc = sward_default_world_desc();
    sward_world *world = sward_world_create(&desc, &error);
    require(world);
    sward_map_area area = {.origin = {-256, -256}, .extent = {512, 512}};
    sward_values ground = {heights, SWARD_VALUE_HEIGHT, SIDE, SIDE, 0};
    require(sward_world_set_map_image(world, sward_map_of_heights(), area, &ground, &error));

    sward_species_desc grass = sward_default_species_desc(SWARD_LOOK_NATURAL);
    require(sward_world_add_species(world, &grass, &error).number);
    sward_species_desc trees = sward_default_species_desc(SWARD_LOOK_TREE);
    trees.tree.shape = SWARD_TREE_CONIFER;
    trees.density = 0.001f;
    require(sward_world_add_species(world, &trees, &error).number);

    sward_observer_desc player = sward_default_observer_desc();
    *observer = sward_world_add_observer(world, &player, &error);
    require(observer->number && sward_world_load(world, 60, &error));
    return world;
}

int main(int argc, char **argv)
{
    GLFWwindow *window = open_window("Sward in OpenGL");
    GLuint terrain = create_terrain();
    glUseProgram(terrain);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.67f, 0.8f, 0.94f, 1);

    sward_observer_id observer;
    sward_world *world = create_world(&observer);
    sward_renderer_desc desc = sward_default_renderer_desc();
    sward_renderer *renderer =
        sward_renderer_create_opengl(world, &desc, glfwGetProcAddress, &error);
    require(renderer);
    GLint samples;
    glGetIntegerv(GL_SAMPLES, &samples);
    sward_opengl_target target = {.samples = (uint32_t)samples};
    sward_canvas *canvas = sward_canvas_create_opengl(renderer, &target, &error);
    require(canvas);
    printf("Drawing with the %s tier\n", sward_tier_name(sward_canvas_stats(canvas).tier));

    for (; !glfwWindowShouldClose(window); glfwPollEvents()) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0) {
            continue; // Minimised.
        }

        // The camera glides to and fro, and looks a little down along -Z.
        double seconds = argc > 1 ? 0 : glfwGetTime();
        float x = 30 * (float)sin(0.05 * seconds), y = 0;
        sward_world_ground_height(world, x, 0, &y, NULL);
        y += 2;
        float c = cosf(0.15f), s = sinf(0.15f), aspect = (float)width / (float)height;
        const float view_from_world[4][4] = {
            {1, 0, 0, 0}, {0, c, s, 0}, {0, -s, c, 0}, {-x, -y * c, -y * s, 1}};
        const float clip_from_view[4][4] = {
            {1.7f / aspect, 0, 0, 0}, {0, 1.7f, 0, 0}, {0, 0, -1, -1}, {0, 0, -0.2f, 0}};
        sward_view view = sward_view_from_opengl(*view_from_world, *clip_from_view, (uint32_t)width,
                                                 (uint32_t)height);
        sward_light light = sward_default_light();

        require(sward_world_move_observer(world, observer, view.lod.position, &error) &&
                sward_world_set_time(world, seconds, &error) && sward_world_update(world, &error));
        require(sward_renderer_begin_frame(renderer, NULL, &error) &&
                sward_canvas_prepare(canvas, NULL, &view, &light, &error));

        // Sward has left the host's program, vertex array and texture bound.
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniformMatrix4fv(glGetUniformLocation(terrain, "view_from_world"), 1, GL_FALSE,
                           *view_from_world);
        glUniformMatrix4fv(glGetUniformLocation(terrain, "clip_from_view"), 1, GL_FALSE,
                           *clip_from_view);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * SIDE, SIDE - 1);
        require(sward_canvas_draw(canvas, NULL, &error));

        if (argc > 1) {
            save_picture(argv[1], width, height);
            break;
        }
        glfwSwapBuffers(window);
    }
    sward_canvas_destroy(canvas);
    sward_renderer_destroy(renderer);
    sward_world_destroy(world);
    glfwTerminate();
    return 0;
}
