// Textures and surfaces, and sampling as the "Texture Fetching" appendix of the CUDA guide gives it.
#include "runtime/cuda/gpu.h"
#include <math.h>

typedef struct Texture {
  struct cudaImageLayout image;
  struct cudaTextureDesc sampler;
  uint64_t resource[8]; // the program's cudaResourceDesc, only to give it back
} Texture;

enum { OUTSIDE = -1 };

static uint32_t texel_bytes(const struct cudaChannelFormatDesc *format) {
  return (uint32_t)(format->x + format->y + format->z + format->w) / 8;
}

static bool is_texel_format(const struct cudaChannelFormatDesc *format) {
  int bits = format->x;
  bool is_uniform =
      (format->y == 0 || format->y == bits) && (format->z == 0 || format->z == format->y) && format->w == format->z;
  return is_uniform && (bits == 32 || (format->f != cudaChannelFormatKindFloat && (bits == 8 || bits == 16)));
}

static bool gives_floats(const Texture *texture) {
  return texture->image.format.f == cudaChannelFormatKindFloat ||
         texture->sampler.readMode == cudaReadModeNormalizedFloat;
}

static cudaError_t check_texture(Call *call, const Texture *texture) {
  const Allocation *memory = memory_named_by(call->machine, texture->image.address);
  if (!memory || memory->freed || !memory_reachable_from(memory, SIDE_DEVICE))
    return refuse(call, cudaErrorInvalidValue,
                  (Finding){.message = "the resource is not device memory", .memory = memory});
  bool is_half = texture->image.format.f == cudaChannelFormatKindFloat && texture->image.format.x == 16;
  if (is_half || texture->sampler.sRGB) {
    report_unsupported(runtime_of(call), call->at.span, is_half ? "a texture of 16-bit floats" : "an sRGB texture");
    return cudaErrorNotSupported;
  }
  if (!is_texel_format(&texture->image.format))
    return refuse(call, cudaErrorInvalidChannelDescriptor,
                  (Finding){.message = "a texel must have 1, 2 or 4 channels, all floats or all integers of one size",
                            .fix = "Set the resource's format with cudaCreateChannelDesc<T>()."});
  if (texture->sampler.filterMode == cudaFilterModeLinear && !gives_floats(texture))
    return refuse(
        call, cudaErrorInvalidFilterSetting,
        (Finding){.message = "integers cannot be filtered", .fix = "Read them with cudaReadModeNormalizedFloat."});
  if (texture->sampler.readMode == cudaReadModeNormalizedFloat && texture->image.format.x == 32)
    return refuse(call, cudaErrorInvalidNormSetting,
                  (Finding){.message = "only integers of 8 or 16 bits can be read as normalized floats"});
  return cudaSuccess;
}

cudaError_t wg_create_texture(Call *call) {
  Runtime *runtime = runtime_of(call);
  Texture *texture = NEW(runtime->arena, Texture);
  if (!call_read(call, call->args[1], &texture->image, sizeof texture->image) ||
      !call_read(call, call->args[2], &texture->sampler, sizeof texture->sampler) ||
      !call_read(call, call->args[3], texture->resource, sizeof texture->resource))
    return cudaErrorInvalidValue;
  cudaError_t error = check_texture(call, texture);
  if (error) return error;
  VEC_PUSH(runtime->arena, runtime->gpu->textures, texture);
  return answer(call, call->args[0], &(uint64_t){runtime->gpu->textures.count}, 8);
}

static Texture **slot_of(Call *call, uint32_t argument) {
  Gpu *gpu = gpu_of(call);
  uint64_t index = call->args[argument] - 1;
  return index < gpu->textures.count && gpu->textures.items[index] ? &gpu->textures.items[index] : NULL;
}

cudaError_t cudaGetTextureObjectResourceDesc(Call *call) {
  Texture **slot = slot_of(call, 1);
  return slot ? answer(call, call->args[0], (*slot)->resource, sizeof(*slot)->resource)
              : refuse_value(call, "there is no such object");
}

cudaError_t cudaDestroyTextureObject(Call *call) {
  Texture **slot = slot_of(call, 0);
  if (slot) *slot = NULL;
  return slot || !call->args[0] ? cudaSuccess : refuse_value(call, "there is no such object");
}

// ---- References. A handle is the variable's address, and the variable's settings may change while it is bound.

static bool read_settings(const Call *call, Texture *texture) {
  struct textureReference settings;
  const Allocation *variable = memory_named_by(call->machine, call->args[0]);
  if (!variable || !variable->bytes || !memory_holds(variable, call->args[0], sizeof settings)) return false;
  memcpy(&settings, variable->bytes + offset_in(variable, call->args[0]), sizeof settings);
  texture->sampler = (struct cudaTextureDesc){
      .filterMode = settings.filterMode, settings.readMode, .normalizedCoords = settings.normalized};
  memcpy(texture->sampler.addressMode, settings.addressMode, sizeof settings.addressMode);
  return true;
}

cudaError_t wg_bind_texture(Call *call) {
  TableEntry *binding = table_entry(&gpu_of(call)->texture_bindings, &call->args[0], sizeof(Pointer));
  Texture *texture = binding->value ?: (binding->value = NEW(runtime_of(call)->arena, Texture));
  *texture = (Texture){0};
  if (!read_settings(call, texture))
    return refuse(call, cudaErrorInvalidTexture, (Finding){.message = "it was not given a texture reference"});
  if (!call->args[1]) return cudaSuccess;
  cudaError_t error = call_read(call, call->args[1], &texture->image, sizeof texture->image)
                          ? check_texture(call, texture)
                          : cudaErrorInvalidValue;
  if (error) texture->image.address = 0;
  return error;
}

// ---- In kernels

static const Texture *texture_arg(Call *call) {
  Texture **slot = slot_of(call, 0);
  if (slot) return *slot;
  Texture *bound = table_get(&gpu_of(call)->texture_bindings, &call->args[0], sizeof(Pointer));
  if (bound && bound->image.address && read_settings(call, bound)) return bound;
  bool is_reference = memory_named_by(call->machine, call->args[0]);
  report_in_kernel(
      call, (Finding){DIAG_API,
                      .message = is_reference ? "this texture or surface reference is not bound to any memory"
                                              : "this texture or surface has not been created, or has been destroyed"});
  machine_fail_launch(call->machine, LAUNCH_ILLEGAL_ADDRESS);
  return NULL;
}

static Pointer row_address(const struct cudaImageLayout *image, int64_t y, int64_t z) {
  return image->address + ((uint64_t)z * MAX(image->sides[1], 1) + (uint64_t)y) * image->pitch;
}

// Wrapping and mirroring are for normalized coordinates only; otherwise they clamp.
static int64_t addressed(const Texture *texture, uint32_t axis, int64_t index) {
  int64_t size = (int64_t)MAX(MIN(texture->image.sides[axis], INT32_MAX), 1);
  enum cudaTextureAddressMode mode = texture->sampler.addressMode[axis];
  if (index >= 0 && index < size) return index;
  if (mode == cudaAddressModeBorder) return OUTSIDE;
  if (mode == cudaAddressModeClamp || !texture->sampler.normalizedCoords) return index < 0 ? 0 : size - 1;
  index = (index % (2 * size) + 2 * size) % (2 * size);
  return mode == cudaAddressModeMirror && index >= size ? 2 * size - 1 - index : index % size;
}

static uint64_t read_channel(Call *call, const Texture *texture, const int64_t at[3], uint32_t channel) {
  const struct cudaChannelFormatDesc *format = &texture->image.format;
  uint32_t size = (uint32_t)format->x / 8, spare = 32 - (uint32_t)format->x;
  if (at[0] == OUTSIDE || at[1] == OUTSIDE || at[2] == OUTSIDE)
    return float_bits(texture->sampler.borderColor[channel]);
  if (channel * size >= texel_bytes(format)) return 0;
  Pointer texel = row_address(&texture->image, at[1], at[2]) + (uint64_t)at[0] * texel_bytes(format);
  uint32_t bits = (uint32_t)load(call, texel + (uint64_t)channel * size, size);
  bool is_signed = format->f == cudaChannelFormatKindSigned;
  if (is_signed) bits = (uint32_t)((int32_t)(bits << spare) >> spare);
  if (texture->sampler.readMode != cudaReadModeNormalizedFloat) return bits;
  return float_bits(fmaxf((float)(int32_t)bits / (float)(UINT32_MAX >> spare >> is_signed), -1));
}

// Takes the object, its dimensions (0 for tex1Dfetch, whose x is an index), x, y, z, the layer and the channel.
uint64_t device___texture_fetch(Call *call) {
  const Texture *texture = texture_arg(call);
  if (!texture) return 0;
  uint32_t dimensions = MIN((uint32_t)call->args[1], 3), channel = call->args[6] & 3;
  int64_t at[3] = {0, 0, MAX(MIN(int_arg(call, 5), (int64_t)texture->image.sides[2] - 1), 0)};
  if (dimensions == 0) {
    at[0] = (uint32_t)call->args[2];
    return (uint64_t)at[0] < texture->image.sides[0] ? read_channel(call, texture, at, channel) : 0;
  }
  bool blends = texture->sampler.filterMode == cudaFilterModeLinear;
  int64_t below[3] = {0};
  float beyond[3] = {0};
  for (uint32_t axis = 0; axis < dimensions; axis++) {
    double x = float_of(call->args[2 + axis]);
    if (texture->sampler.normalizedCoords) x *= (double)texture->image.sides[axis];
    x = isnan(x) ? 0 : fmin(fmax(x - (blends ? 0.5 : 0), -0x1p40), 0x1p40);
    below[axis] = (int64_t)floor(x);
    beyond[axis] = (float)(round((x - floor(x)) * 256) / 256); // the hardware keeps eight bits of it
  }
  float sum = 0;
  for (uint32_t corner = 0; corner < 1U << dimensions; corner++) {
    float weight = 1;
    for (uint32_t axis = 0; axis < dimensions; axis++) {
      at[axis] = addressed(texture, axis, below[axis] + (corner >> axis & 1));
      weight *= corner >> axis & 1 ? beyond[axis] : 1 - beyond[axis];
    }
    if (!blends) return read_channel(call, texture, at, channel);
    if (weight > 0) sum += weight * float_of(read_channel(call, texture, at, channel));
  }
  return isnan(sum) ? INT32_MAX : float_bits(sum);
}

// Takes the object, x in bytes, y and z. Null outside the surface.
uint64_t device___surface_address(Call *call) {
  const Texture *surface = texture_arg(call);
  if (!surface) return 0;
  const struct cudaImageLayout *image = &surface->image;
  uint32_t x = (uint32_t)call->args[1], y = (uint32_t)call->args[2], z = (uint32_t)call->args[3];
  bool inside =
      x < image->sides[0] * texel_bytes(&image->format) && y < MAX(image->sides[1], 1) && z < MAX(image->sides[2], 1);
  return inside ? row_address(image, y, z) + x : 0;
}
