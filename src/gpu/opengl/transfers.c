// Bytes on their way to buffers, between them and back.
#include "gpu/opengl/context.h"

#include "base/memory.h"

uint64_t sward_gl_collect(sward_gpu *gpu, uint64_t finished)
{
    sward_gl *gl = sward_gl_of(gpu);
    while (gl->read_backs && gl->read_backs->frame <= finished) {
        sward_gpu_object *copy = gl->read_backs;
        if (gl->ClientWaitSync(copy->fence, 0, 0) == GL_TIMEOUT_EXPIRED) {
            return copy->frame - 1;
        }
        if (copy->destination) {
            gl->BindBuffer(GL_COPY_READ_BUFFER, copy->buffer);
            gl->GetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)copy->size,
                                 (char *)copy->destination->bytes + copy->offset);
        }
        gl->read_backs = copy->next;
        sward_gl_release(gpu, copy);
    }
    return finished;
}

void sward_gl_begin_frame(sward_gpu *gpu, uint64_t frame, uint32_t slot)
{
    (void)slot;
    sward_gl_of(gpu)->frame = frame;
    sward_gl_of(gpu)->last_upload = NULL;
}

// New storage under the old name lets earlier frames keep theirs, and nothing waits.
static bool begin_block(sward_gl *gl)
{
    sward_gpu_object **next = gl->last_upload ? &gl->last_upload->next : &gl->uploads;
    *next =
        *next ? *next
              : sward_gl_create_buffer(&gl->base, SWARD_GPU_UPLOAD_BYTES, SWARD_GPU_MEMORY_DEVICE);
    if (*next) {
        gl->last_upload = *next;
        gl->uploaded = 0;
        gl->BindBuffer(GL_COPY_WRITE_BUFFER, (*next)->buffer);
        gl->BufferData(GL_COPY_WRITE_BUFFER, SWARD_GPU_UPLOAD_BYTES, NULL, GL_STREAM_DRAW);
    }
    return *next;
}

sward_gpu_range sward_gl_upload_for_frame(sward_gpu *gpu, const void *bytes, size_t size)
{
    sward_gl *gl = sward_gl_of(gpu);
    const bool fits = gl->last_upload && gl->uploaded + size <= SWARD_GPU_UPLOAD_BYTES;
    if (!fits && !begin_block(gl)) {
        return (sward_gpu_range){0};
    }
    const sward_gpu_range range = {gl->last_upload, gl->uploaded, size};
    const size_t alignment = (size_t)gl->uniform_alignment;
    gl->uploaded += (size + alignment - 1) / alignment * alignment;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, range.buffer->buffer);
    gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)range.offset, (GLsizeiptr)size, bytes);
    return range;
}

void sward_gl_clear(sward_gpu *gpu, const sward_gpu_object *buffer)
{
    if (!sward_gpu_failed(gpu)) {
        sward_gl_of(gpu)->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->buffer);
        sward_gl_of(gpu)->ClearBufferData(GL_COPY_WRITE_BUFFER, GL_R32UI, GL_RED_INTEGER,
                                          GL_UNSIGNED_INT, NULL);
    }
}

// Each has a buffer of its own, so that reading it waits for no later one.
static void read_back(sward_gl *gl, sward_gpu_range from, const sward_gpu_object *to, size_t offset)
{
    // This happens in every frame, so it leaves glGetError to the host.
    sward_gpu_object *copy = sward_allocate(&gl->base.allocator, sizeof *copy, &gl->base.failure);
    if (!copy) {
        return;
    }
    *copy = (sward_gpu_object){
        .size = from.size, .frame = gl->frame, .destination = to, .offset = offset};
    gl->GenBuffers(1, &copy->buffer);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, copy->buffer);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)from.size, NULL, GL_STREAM_READ);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from.offset, 0,
                          (GLsizeiptr)from.size);
    copy->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    sward_gpu_object **end = &gl->read_backs;
    while (*end) {
        end = &(*end)->next;
    }
    *end = copy;
}

void sward_gl_copy(sward_gpu *gpu, sward_gpu_range from, const sward_gpu_object *to, size_t offset)
{
    sward_gl *gl = sward_gl_of(gpu);
    if (sward_gpu_failed(gpu)) {
        return;
    }
    gl->BindBuffer(GL_COPY_READ_BUFFER, from.buffer->buffer);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to->buffer);
    if (to->bytes) {
        read_back(gl, from, to, offset);
    } else if (from.buffer->bytes) {
        gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)from.size,
                          (const char *)from.buffer->bytes + from.offset);
    } else {
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from.offset,
                              (GLintptr)offset, (GLsizeiptr)from.size);
    }
}
