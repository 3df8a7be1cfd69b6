// Graph Engine's element types, their named sets, and the constants that attribute defaults use.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

inline constexpr std::int64_t SHAPE_RANGE_LOWER_LIMIT = 0;
inline constexpr std::int64_t UNKNOWN_DIM = -1;
inline constexpr std::int64_t UNKNOWN_DIM_NUM = -2;
inline constexpr std::array<std::int64_t, 1> UNKNOWN_SHAPE{-1};
inline constexpr std::array<std::int64_t, 1> UNKNOWN_RANK{-2};
inline constexpr std::array<std::int64_t, 1> DUMMY_SHAPE{-3};

// `Int` attributes hold these numbers.
// clang-format off
enum DataType : int {
  DT_FLOAT = 0, DT_FLOAT16, DT_INT8, DT_INT32, DT_UINT8,
  DT_INT16 = 6, DT_UINT16, DT_UINT32, DT_INT64,
  DT_UINT64 = 10, DT_DOUBLE, DT_BOOL, DT_STRING, DT_DUAL_SUB_INT8,
  DT_DUAL_SUB_UINT8 = 15, DT_COMPLEX64, DT_COMPLEX128, DT_QINT8, DT_QINT16,
  DT_QINT32 = 20, DT_QUINT8, DT_QUINT16, DT_RESOURCE, DT_STRING_REF,
  DT_DUAL = 25, DT_VARIANT, DT_BF16, DT_UNDEFINED, DT_INT4,
  DT_UINT1 = 30, DT_INT2, DT_UINT2, DT_COMPLEX32, DT_HIFLOAT8,
  DT_FLOAT8_E5M2 = 35, DT_FLOAT8_E4M3FN, DT_FLOAT8_E8M0, DT_FLOAT6_E3M2, DT_FLOAT6_E2M3,
  DT_FLOAT4_E2M1 = 40, DT_FLOAT4_E1M2, DT_HIFLOAT4, DT_HIFLOAT4_SCALE, DT_MAX,
};

enum Format : int {
  FORMAT_NCHW = 0, FORMAT_NHWC, FORMAT_ND, FORMAT_NC1HWC0, FORMAT_FRACTAL_Z,
  FORMAT_NC1C0HWPAD = 5, FORMAT_NHWC1C0, FORMAT_FSR_NCHW, FORMAT_FRACTAL_DECONV, FORMAT_C1HWNC0,
  FORMAT_FRACTAL_DECONV_TRANSPOSE = 10, FORMAT_FRACTAL_DECONV_SP_STRIDE_TRANS, FORMAT_NC1HWC0_C04,
  FORMAT_FRACTAL_Z_C04, FORMAT_CHWN,
  FORMAT_FRACTAL_DECONV_SP_STRIDE8_TRANS = 15, FORMAT_HWCN, FORMAT_NC1KHKWHWC0, FORMAT_BN_WEIGHT, FORMAT_FILTER_HWCK,
  FORMAT_HASHTABLE_LOOKUP_LOOKUPS = 20, FORMAT_HASHTABLE_LOOKUP_KEYS, FORMAT_HASHTABLE_LOOKUP_VALUE,
  FORMAT_HASHTABLE_LOOKUP_OUTPUT, FORMAT_HASHTABLE_LOOKUP_HITS,
  FORMAT_C1HWNCoC0 = 25, FORMAT_MD, FORMAT_NDHWC, FORMAT_FRACTAL_ZZ, FORMAT_FRACTAL_NZ,
  FORMAT_NCDHW = 30, FORMAT_DHWCN, FORMAT_NDC1HWC0, FORMAT_FRACTAL_Z_3D, FORMAT_CN,
  FORMAT_NC = 35, FORMAT_DHWNC, FORMAT_FRACTAL_Z_3D_TRANSPOSE, FORMAT_FRACTAL_ZN_LSTM, FORMAT_FRACTAL_Z_G,
  FORMAT_RESERVED = 40, FORMAT_ALL, FORMAT_NULL, FORMAT_ND_RNN_BIAS, FORMAT_FRACTAL_ZN_RNN,
  FORMAT_NYUV = 45, FORMAT_NYUV_A, FORMAT_NCL, FORMAT_FRACTAL_Z_WINO, FORMAT_C1HWC0,
  FORMAT_FRACTAL_NZ_C0_16 = 50, FORMAT_FRACTAL_NZ_C0_32, FORMAT_FRACTAL_NZ_C0_2, FORMAT_FRACTAL_NZ_C0_4,
  FORMAT_FRACTAL_NZ_C0_8, FORMAT_END, FORMAT_MAX = 255,
};
// clang-format on

class TensorType {
 public:
  constexpr explicit TensorType(DataType member) : members_(std::uint64_t{1} << member) {}
  constexpr TensorType(std::initializer_list<DataType> members) {
    for (const DataType member : members) members_ |= TensorType(member).members_;
  }

  [[nodiscard]] constexpr bool contains(DataType member) const { return (members_ >> member & 1) != 0; }

  static constexpr TensorType SignedDataType() { return {DT_INT8, DT_INT16, DT_INT32, DT_INT64}; }
  static constexpr TensorType UnsignedDataType() { return {DT_UINT8, DT_UINT16, DT_UINT32, DT_UINT64}; }
  static constexpr TensorType IntegerDataType() { return SignedDataType().with(UnsignedDataType()); }
  static constexpr TensorType IndexNumberType() { return {DT_INT32, DT_INT64}; }
  static constexpr TensorType FloatingDataType() { return {DT_FLOAT16, DT_FLOAT, DT_DOUBLE}; }
  static constexpr TensorType FLOAT() { return {DT_FLOAT16, DT_BF16, DT_FLOAT}; }
  static constexpr TensorType ComplexDataType() { return {DT_COMPLEX32, DT_COMPLEX64, DT_COMPLEX128}; }
  static constexpr TensorType QuantifiedType() { return {DT_QINT8, DT_QINT16, DT_QINT32, DT_QUINT8, DT_QUINT16}; }
  static constexpr TensorType RealNumberType() { return IntegerDataType().with(FloatingDataType()).with({DT_BF16}); }
  static constexpr TensorType UnaryDataType() { return FloatingDataType().with(ComplexDataType()).with({DT_BF16}); }
  static constexpr TensorType NumberType() { return real_or_complex().with({DT_QINT8, DT_QINT32, DT_QUINT8}); }
  static constexpr TensorType BasicType() { return real_or_complex().with(QuantifiedType()); }
  static constexpr TensorType OrdinaryType() { return real_or_complex().with({DT_BOOL}); }
  static constexpr TensorType ALL() { return BasicType().with({DT_BOOL, DT_STRING, DT_RESOURCE}); }

 private:
  static constexpr TensorType real_or_complex() { return RealNumberType().with(ComplexDataType()); }
  [[nodiscard]] constexpr TensorType with(TensorType more) const {
    more.members_ |= members_;
    return more;
  }

  std::uint64_t members_ = 0;
};

// The other arguments of DATATYPE. The last two keep nothing, as their text says all.
struct ListTensorType {
  constexpr explicit ListTensorType(const TensorType& members) : tensor_type(members) {}
  TensorType tensor_type;
};
struct OrderedTensorTypeList {
  constexpr OrderedTensorTypeList(std::initializer_list<DataType> /*entries*/) {}
};
struct Promote {
  constexpr Promote(std::initializer_list<const char*> /*variables*/) {}
};

}  // namespace ge
