import type { stepAndTable as english } from "../en/step.ts";

const rows = (count: string): string => `${count} 行`;

export const stepAndTable: typeof english = {
  arithmetic: "演算",
  history: "迭代记录",
  stepFromTo: (from, to) => `从第 ${from} 步到第 ${to} 步`,
  stepNotTaken: (_from, to) => `运行已结束，第 ${to} 步不会执行`,
  worked: {
    nextStep: "下一步",
    notTaken: "若再走一步",
    rules: {
      gradient: "参数 − 学习率 × 梯度",
      velocity: "参数 − 学习率 × 速度",
      direction: "参数 − 学习率 × 方向",
    },

    standardize: "把 x 标准化",
    mean: "均值",
    sd: "标准差",
    rms: "均方根",
    divisor: "除数",
    aboutSd: "均值和标准差由参与拟合的所有行算出。求标准差时除以行数，而不是行数减一。",
    aboutRms: "没有截距时，x 不减均值，只除以参与拟合的所有行的均方根。",
    aboutDivisor: "取值不变的 x 以 |x| 为除数；x 为 0 时除数取 1。",
    whiten: "把各项白化",
    aboutWhitening:
      "每个 x″ 都是标准化后各项的线性组合，使平方损失（连同岭惩罚）成为一个正圆的碗。组合系数来自该损失的 Hessian 矩阵的 Cholesky 分解，每一步都相同。",

    predict: "逐行预测",
    prediction: "预测值",
    residual: "残差",
    day: "天数",
    aboutDates: "日期按 1970 年 1 月 1 日以来的天数计算。",
    showAll: (count) => `显示全部 ${rows(count)}`,
    showFirst: (count) => `显示前 ${rows(count)}`,
    showFewer: "收起",

    addUp: "求和得到梯度",
    aboutRows: (letter, count) =>
      `每一行对每个参数都有贡献。梯度是这 ${letter} = ${rows(count)}贡献的平均值。`,
    aboutBatch: (letter, count) =>
      `每一行对每个参数都有贡献。这一步随机抽取 ${letter} = ${rows(count)}作为一批，取其贡献的平均值。`,
    aboutSlope: {
      absolute: "使用绝对值损失时，只看残差的正负号。",
      huber: "使用 Huber 损失时，超出 ±δ 的残差按 ±δ 计。",
    },
    slope: "计为",
    forParameter: (parameter) => `对 ${parameter} 的贡献`,
    otherRows: (count) => `其余 ${rows(count)}`,
    penalty: "岭惩罚",
    penaltyOn: (parameter) => `${parameter} 的惩罚项`,
    aboutPenalty: "λ 是岭惩罚的强度。它把标准化后的权重拉向 0，不约束截距。",
    gradient: "梯度 g",
    aboutRounding: "表中数字经过四舍五入，末位可能与你算的略有出入。",

    findRate: "求这一步的学习率",
    aboutDecay: "α₀ 是初始学习率，k 是衰减系数，t 是已走的步数。",
    aboutCosine: "α₀ 是初始学习率，t 是已走的步数，T 是步数上限。角度以弧度计。",
    aboutSearch: "线搜索沿梯度方向寻找使损失最小的学习率。",
    aboutCurvature:
      "即 α\u00a0=\u00a0gᵀg/gᵀHg。Hessian 矩阵 H 的每个元素是两项乘积的平均，如有岭惩罚再加上它的部分。",

    update: "更新每个参数",
    aboutUpdate: "α 是学习率，g 是该参数的梯度。",
    aboutMethod: {
      plain: () => "",
      "line-search": () => "",
      momentum: () => "速度 v 按比例 μ 保留上一步的值。",
      nesterov: () => "速度 v 按比例 μ 保留上一步的值，更新时再沿它向前多看一步。",
      adagrad: () => "s 是迄今梯度平方的总和，ε 用来避免除以 0。",
      rmsprop: () => "s 是梯度平方的滑动平均，ε 用来避免除以 0。",
      adam: (moment) =>
        `${moment} 和 s 分别是 g 和 g² 的滑动平均。它们从 0 开始，带帽的值修正了由此产生的偏差；t 是已走的步数。`,
    },
    goBack: "换回数据原来的单位",
    aboutUnwhitening: "先用白化的组合系数，把新参数换成标准化的参数。",
  },
  row: "行",
  addRow: "添加一行",
  gapCell: "缺失，已略去",
  nextLeftOut: (count) => `查找略去的 ${count} 行`,
};
