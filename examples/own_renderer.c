// The core feeds a renderer of the host's own. Sward scatters a wood and culls it to ranges of
// instances for each LOD, and this file draws them. It does not link sward::render.
// Usage: own_renderer [PICTURE.ppm], which saves the first frame and ends.
#include <sward/stands.h>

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

// Sward's views have Y down and depth from 0 to 1, so the last line turns them into OpenGL's.
static const char tree_vertex[] =
    "uniform mat4 view_from_world, clip_from_view;"
    "uniform vec3 origin;"
    "layout(location = 0) in vec3 position;"
    "layout(location = 1) in vec3 normal;"
    "layout(location = 2) in vec2 uv;"
    "layout(location = 3) in vec3 color;"
    "layout(location = 4) in float layer;"
    "layout(location = 5) in vec3 root;"
    "layout(location = 6) in vec2 yaw_and_scale;"
    "out vec3 place, light;"
    "void main() {"
    "    float c = cos(yaw_and_scale.x), s = sin(yaw_and_scale.x);"
    "    mat3 turn = mat3(c, 0, -s, 0, 1, 0, s, 0, c);"
    "    float sun = max(dot(turn * (2 * normal - 1), vec3(-0.6, 0.6, 0.5)), 0);"
    "    light = color * color * (vec3(0.5, 0.6, 0.7) + sun * vec3(2.3, 2.0, 1.6));"
    "    place = vec3(uv, layer);"
    "    vec3 point = root - origin + turn * position * yaw_and_scale.y;"
    "    vec4 clip = clip_from_view * view_from_world * vec4(point, 1);"
    "    gl_Position = vec4(clip.x, -clip.y, 2 * clip.z - clip.w, clip.w);"
    "}";
static const char tree_fragment[] =
    "uniform sampler2DArray materials;"
    "in vec3 place, light;"
    "out vec4 color;"
    "void main() {"
    "    vec4 texel = texture(materials, place);"
    "    if (texel.a < 0.5) discard;"
    "    vec3 hazy = mix(vec3(0.4, 0.6, 0.87), texel.rgb * light, exp(-0.0004 / gl_FragCoord.w));"
    "    color = vec4(pow(hazy, vec3(1 / 2.2)), 1);"
    "}";

static GLuint upload(GLenum target, const void *bytes, size_t size)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

static void point_at(GLuint location, GLint count, GLenum type, GLsizei stride, size_t offset)
{
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, stride, (void *)offset);
}

static GLuint upload_mesh(const sward_tree_mesh *mesh)
{
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    const GLsizei stride = sizeof(sward_tree_vertex);
    upload(GL_ARRAY_BUFFER, mesh->vertices, mesh->vertex_count * sizeof(sward_tree_vertex));
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count * sizeof(uint32_t));
    point_at(0, 3, GL_FLOAT, stride, offsetof(sward_tree_vertex, position));
    point_at(1, 3, GL_UNSIGNED_BYTE, stride, offsetof(sward_tree_vertex, normal));
    point_at(2, 2, GL_FLOAT, stride, offsetof(sward_tree_vertex, uv));
    point_at(3, 3, GL_UNSIGNED_BYTE, stride, offsetof(sward_tree_vertex, color));
    point_at(4, 1, GL_UNSIGNED_INT, stride, offsetof(sward_tree_vertex, layer));
    glVertexAttribDivisor(5, 1);
    glVertexAttribDivisor(6, 1);
    return vertex_array;
}

static void upload_materials(const sward_texture *image)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, (GLint)image->levels - 1);
    const uint8_t *texels = image->texels;
    for (uint32_t level = 0; level < image->levels; ++level) {
        GLsizei width = (GLsizei)(image->width >> level),
                height = (GLsizei)(image->height >> level);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, (GLint)level, GL_SRGB8_ALPHA8, width ? width : 1,
                     height ? height : 1, (GLsizei)image->layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texels);
        texels += sward_texture_level_size(image, level);
    }
}

typedef struct instance {
    float root[3], yaw, scale;
} instance;

// In the records' order, so that a range of those is a range of these. Gaps have no size.
static GLuint upload_stand(const sward_stand *stand)
{
    instance *instances = calloc(stand->count, sizeof *instances);
    for (uint32_t i = 0; instances && i < stand->count; ++i) {
        sward_tree_record tree = stand->records[i];
        if (sward_tree_is_standing(tree)) {
            instances[i] =
                (instance){{sward_tree_offset(tree.x, 0), tree.y, sward_tree_offset(tree.z, 0)},
                           sward_tree_yaw(tree),
                           sward_tree_scale(tree).y};
        }
    }
    GLuint buffer = upload(GL_ARRAY_BUFFER, instances, stand->count * sizeof *instances);
    free(instances);
    return buffer;
}

static void draw_stand(const sward_stand *stand, const sward_view *view,
                       const sward_tree_model *model, const GLuint *meshes)
{
    sward_cull_desc cull = model->cull;
    for (int axis = 0; axis < 3; ++axis) {
        cull.origin[axis] = stand->origin[axis];
    }
    sward_range ranges[64];
    sward_range_list list = {.ranges = ranges, .capacity = 64};
    require(sward_cluster_tree_cull(stand->tree, view, &cull, &list, &error));

    const sward_range *range = ranges;
    for (uint32_t lod = 0; lod < cull.lod_count; ++lod) {
        // The last LOD is the impostor. Here the coarsest mesh stands in for it.
        uint32_t mesh = lod < model->params.mesh_lods ? lod : model->params.mesh_lods - 1;
        glBindVertexArray(meshes[mesh]);
        for (uint32_t i = 0; i < list.range_counts[lod]; ++i, ++range) {
            size_t start = range->first * sizeof(instance);
            point_at(5, 3, GL_FLOAT, sizeof(instance), start);
            point_at(6, 2, GL_FLOAT, sizeof(instance), start + offsetof(instance, yaw));
            glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)model->lods[mesh].index_count,
                                    GL_UNSIGNED_INT, NULL, (GLsizei)range->count);
        }
    }
}

int main(int argc, char **argv)
{
    sward_world_desc desc = sward_default_world_desc();
    sward_world *world = sward_world_create(&desc, &error);
    require(world);
    sward_species_desc look = sward_default_species_desc(SWARD_LOOK_TREE);
    look.density = 0.003f;
    look.radius = 300;
    sward_species_id trees = sward_world_add_species(world, &look, &error);
    sward_observer_desc observer = sward_default_observer_desc();
    sward_tree_model model;
    require(trees.number && sward_world_add_observer(world, &observer, &error).number &&
            sward_world_load(world, 60, &error) &&
            sward_world_tree_model(world, trees, &model, &error));

    GLFWwindow *window = open_window("Sward's core in a renderer of its host's");
    GLuint program = link_program(tree_vertex, tree_fragment);
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    upload_materials(model.materials);
    GLuint meshes[SWARD_MODEL_LODS] = {0};
    for (uint32_t lod = 0; lod < model.params.mesh_lods; ++lod) {
        meshes[lod] = upload_mesh(&model.lods[lod]);
    }

    // This world never changes. In one that does, upload a stand again whenever its identity or
    // its revision differs.
    uint32_t stand_count = sward_world_stand_count(world, trees);
    GLuint *buffers = calloc(stand_count, sizeof *buffers);
    sward_stand stand;
    for (uint32_t i = 0; buffers && i < stand_count; ++i) {
        buffers[i] = sward_world_stand(world, trees, i, &stand) ? upload_stand(&stand) : 0;
    }

    for (; buffers && !glfwWindowShouldClose(window); glfwPollEvents()) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0) {
            continue; // Minimised.
        }
        double turn = argc > 1 ? 0 : 0.1 * glfwGetTime();
        sward_camera camera = sward_default_camera();
        camera.target[0] = sin(turn);
        camera.target[2] = -cos(turn);
        camera.reversed_depth = false;
        camera.width = (uint32_t)width;
        camera.height = (uint32_t)height;
        sward_view view;
        require(sward_view_from_camera(&camera, &view, &error));

        // The ground is flat and the camera level, so the horizon halves the picture.
        glViewport(0, 0, width, height);
        glClearColor(0.67f, 0.8f, 0.94f, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, width, height / 2);
        glClearColor(0.4f, 0.5f, 0.22f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);

        glUniformMatrix4fv(glGetUniformLocation(program, "view_from_world"), 1, GL_FALSE,
                           view.view_from_world);
        glUniformMatrix4fv(glGetUniformLocation(program, "clip_from_view"), 1, GL_FALSE,
                           view.clip_from_view);
        glUniform3f(glGetUniformLocation(program, "origin"), (float)view.origin[0],
                    (float)view.origin[1], (float)view.origin[2]);
        for (uint32_t i = 0; i < stand_count; ++i) {
            if (sward_world_stand(world, trees, i, &stand)) {
                glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
                draw_stand(&stand, &view, &model, meshes);
            }
        }
        if (argc > 1) {
            save_picture(argv[1], width, height);
            break;
        }
        glfwSwapBuffers(window);
    }
    free(buffers);
    glfwTerminate();
    sward_world_destroy(world);
    return 0;
}
