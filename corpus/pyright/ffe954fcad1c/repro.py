from enum import Enum


class Code(Enum):
    VALUE0 = 0
    VALUE1 = 1
    VALUE2 = 2
    VALUE3 = 3
    VALUE4 = 4
    VALUE5 = 5
    VALUE6 = 6
    VALUE7 = 7
    VALUE8 = 8
    VALUE9 = 9
    VALUE10 = 10
    VALUE11 = 11
    VALUE12 = 12
    VALUE13 = 13
    VALUE14 = 14
    VALUE15 = 15
    VALUE16 = 16
    VALUE17 = 17
    VALUE18 = 18
    VALUE19 = 19
    VALUE20 = 20
    VALUE21 = 21
    VALUE22 = 22
    VALUE23 = 23
    VALUE24 = 24
    VALUE25 = 25
    VALUE26 = 26
    VALUE27 = 27
    VALUE28 = 28
    VALUE29 = 29
    VALUE30 = 30
    VALUE31 = 31
    VALUE32 = 32
    VALUE33 = 33
    VALUE34 = 34
    VALUE35 = 35
    VALUE36 = 36
    VALUE37 = 37
    VALUE38 = 38
    VALUE39 = 39
    VALUE40 = 40
    VALUE41 = 41
    VALUE42 = 42
    VALUE43 = 43
    VALUE44 = 44
    VALUE45 = 45
    VALUE46 = 46
    VALUE47 = 47
    VALUE48 = 48
    VALUE49 = 49
    VALUE50 = 50
    VALUE51 = 51
    VALUE52 = 52
    VALUE53 = 53
    VALUE54 = 54
    VALUE55 = 55
    VALUE56 = 56
    VALUE57 = 57
    VALUE58 = 58
    VALUE59 = 59
    VALUE60 = 60
    VALUE61 = 61
    VALUE62 = 62
    VALUE63 = 63
    VALUE64 = 64
    VALUE65 = 65
    VALUE66 = 66
    VALUE67 = 67
    VALUE68 = 68
    VALUE69 = 69
    VALUE70 = 70
    VALUE71 = 71
    VALUE72 = 72
    VALUE73 = 73
    VALUE74 = 74
    VALUE75 = 75
    VALUE76 = 76
    VALUE77 = 77
    VALUE78 = 78
    VALUE79 = 79
    VALUE80 = 80
    VALUE81 = 81
    VALUE82 = 82
    VALUE83 = 83
    VALUE84 = 84
    VALUE85 = 85
    VALUE86 = 86
    VALUE87 = 87
    VALUE88 = 88
    VALUE89 = 89
    VALUE90 = 90
    VALUE91 = 91
    VALUE92 = 92
    VALUE93 = 93
    VALUE94 = 94
    VALUE95 = 95
    VALUE96 = 96
    VALUE97 = 97
    VALUE98 = 98
    VALUE99 = 99
    VALUE100 = 100
    VALUE101 = 101
    VALUE102 = 102
    VALUE103 = 103
    VALUE104 = 104
    VALUE105 = 105
    VALUE106 = 106
    VALUE107 = 107
    VALUE108 = 108
    VALUE109 = 109
    VALUE110 = 110
    VALUE111 = 111
    VALUE112 = 112
    VALUE113 = 113
    VALUE114 = 114
    VALUE115 = 115
    VALUE116 = 116
    VALUE117 = 117
    VALUE118 = 118
    VALUE119 = 119
    VALUE120 = 120
    VALUE121 = 121
    VALUE122 = 122
    VALUE123 = 123
    VALUE124 = 124
    VALUE125 = 125
    VALUE126 = 126
    VALUE127 = 127
    VALUE128 = 128
    VALUE129 = 129
    VALUE130 = 130
    VALUE131 = 131
    VALUE132 = 132
    VALUE133 = 133
    VALUE134 = 134
    VALUE135 = 135
    VALUE136 = 136
    VALUE137 = 137
    VALUE138 = 138
    VALUE139 = 139
    VALUE140 = 140
    VALUE141 = 141
    VALUE142 = 142
    VALUE143 = 143
    VALUE144 = 144
    VALUE145 = 145
    VALUE146 = 146
    VALUE147 = 147
    VALUE148 = 148
    VALUE149 = 149
    VALUE150 = 150
    VALUE151 = 151
    VALUE152 = 152
    VALUE153 = 153
    VALUE154 = 154
    VALUE155 = 155
    VALUE156 = 156
    VALUE157 = 157
    VALUE158 = 158
    VALUE159 = 159
    VALUE160 = 160
    VALUE161 = 161
    VALUE162 = 162
    VALUE163 = 163
    VALUE164 = 164
    VALUE165 = 165
    VALUE166 = 166
    VALUE167 = 167
    VALUE168 = 168
    VALUE169 = 169
    VALUE170 = 170
    VALUE171 = 171
    VALUE172 = 172
    VALUE173 = 173
    VALUE174 = 174
    VALUE175 = 175
    VALUE176 = 176
    VALUE177 = 177
    VALUE178 = 178
    VALUE179 = 179
    VALUE180 = 180
    VALUE181 = 181
    VALUE182 = 182
    VALUE183 = 183
    VALUE184 = 184
    VALUE185 = 185
    VALUE186 = 186
    VALUE187 = 187
    VALUE188 = 188
    VALUE189 = 189
    VALUE190 = 190
    VALUE191 = 191
    VALUE192 = 192
    VALUE193 = 193
    VALUE194 = 194
    VALUE195 = 195
    VALUE196 = 196
    VALUE197 = 197
    VALUE198 = 198
    VALUE199 = 199
    VALUE200 = 200
    VALUE201 = 201
    VALUE202 = 202
    VALUE203 = 203
    VALUE204 = 204
    VALUE205 = 205
    VALUE206 = 206
    VALUE207 = 207
    VALUE208 = 208
    VALUE209 = 209
    VALUE210 = 210
    VALUE211 = 211
    VALUE212 = 212
    VALUE213 = 213
    VALUE214 = 214
    VALUE215 = 215
    VALUE216 = 216
    VALUE217 = 217
    VALUE218 = 218
    VALUE219 = 219
    VALUE220 = 220
    VALUE221 = 221
    VALUE222 = 222
    VALUE223 = 223
    VALUE224 = 224
    VALUE225 = 225
    VALUE226 = 226
    VALUE227 = 227
    VALUE228 = 228
    VALUE229 = 229
    VALUE230 = 230
    VALUE231 = 231
    VALUE232 = 232
    VALUE233 = 233
    VALUE234 = 234
    VALUE235 = 235
    VALUE236 = 236
    VALUE237 = 237
    VALUE238 = 238
    VALUE239 = 239
    VALUE240 = 240
    VALUE241 = 241
    VALUE242 = 242
    VALUE243 = 243
    VALUE244 = 244
    VALUE245 = 245
    VALUE246 = 246
    VALUE247 = 247
    VALUE248 = 248
    VALUE249 = 249
    VALUE250 = 250
    VALUE251 = 251
    VALUE252 = 252
    VALUE253 = 253
    VALUE254 = 254
    VALUE255 = 255
    VALUE256 = 256
    VALUE257 = 257
    VALUE258 = 258
    VALUE259 = 259
    VALUE260 = 260
    VALUE261 = 261
    VALUE262 = 262
    VALUE263 = 263
    VALUE264 = 264
    VALUE265 = 265
    VALUE266 = 266
    VALUE267 = 267
    VALUE268 = 268
    VALUE269 = 269
    VALUE270 = 270
    VALUE271 = 271
    VALUE272 = 272
    VALUE273 = 273
    VALUE274 = 274
    VALUE275 = 275
    VALUE276 = 276
    VALUE277 = 277
    VALUE278 = 278
    VALUE279 = 279
    VALUE280 = 280
    VALUE281 = 281
    VALUE282 = 282
    VALUE283 = 283
    VALUE284 = 284
    VALUE285 = 285
    VALUE286 = 286
    VALUE287 = 287
    VALUE288 = 288
    VALUE289 = 289
    VALUE290 = 290
    VALUE291 = 291
    VALUE292 = 292
    VALUE293 = 293
    VALUE294 = 294
    VALUE295 = 295
    VALUE296 = 296
    VALUE297 = 297
    VALUE298 = 298
    VALUE299 = 299
    VALUE300 = 300
    VALUE301 = 301
    VALUE302 = 302
    VALUE303 = 303
    VALUE304 = 304
    VALUE305 = 305
    VALUE306 = 306
    VALUE307 = 307
    VALUE308 = 308
    VALUE309 = 309
    VALUE310 = 310
    VALUE311 = 311
    VALUE312 = 312
    VALUE313 = 313
    VALUE314 = 314
    VALUE315 = 315
    VALUE316 = 316
    VALUE317 = 317
    VALUE318 = 318
    VALUE319 = 319
    VALUE320 = 320
    VALUE321 = 321
    VALUE322 = 322
    VALUE323 = 323
    VALUE324 = 324
    VALUE325 = 325
    VALUE326 = 326
    VALUE327 = 327
    VALUE328 = 328
    VALUE329 = 329
    VALUE330 = 330
    VALUE331 = 331
    VALUE332 = 332
    VALUE333 = 333
    VALUE334 = 334
    VALUE335 = 335
    VALUE336 = 336
    VALUE337 = 337
    VALUE338 = 338
    VALUE339 = 339
    VALUE340 = 340
    VALUE341 = 341
    VALUE342 = 342
    VALUE343 = 343
    VALUE344 = 344
    VALUE345 = 345
    VALUE346 = 346
    VALUE347 = 347
    VALUE348 = 348
    VALUE349 = 349
    VALUE350 = 350
    VALUE351 = 351
    VALUE352 = 352
    VALUE353 = 353
    VALUE354 = 354
    VALUE355 = 355
    VALUE356 = 356
    VALUE357 = 357
    VALUE358 = 358
    VALUE359 = 359
    VALUE360 = 360
    VALUE361 = 361
    VALUE362 = 362
    VALUE363 = 363
    VALUE364 = 364
    VALUE365 = 365
    VALUE366 = 366
    VALUE367 = 367
    VALUE368 = 368
    VALUE369 = 369
    VALUE370 = 370
    VALUE371 = 371
    VALUE372 = 372
    VALUE373 = 373
    VALUE374 = 374
    VALUE375 = 375
    VALUE376 = 376
    VALUE377 = 377
    VALUE378 = 378
    VALUE379 = 379
    VALUE380 = 380
    VALUE381 = 381
    VALUE382 = 382
    VALUE383 = 383
    VALUE384 = 384
    VALUE385 = 385
    VALUE386 = 386
    VALUE387 = 387
    VALUE388 = 388
    VALUE389 = 389
    VALUE390 = 390
    VALUE391 = 391
    VALUE392 = 392
    VALUE393 = 393
    VALUE394 = 394
    VALUE395 = 395
    VALUE396 = 396
    VALUE397 = 397
    VALUE398 = 398
    VALUE399 = 399


def number(code: Code | None) -> int:
    match code:
        case Code.VALUE0:
            return 0
        case Code.VALUE1:
            return 1
        case Code.VALUE2:
            return 2
        case Code.VALUE3:
            return 3
        case Code.VALUE4:
            return 4
        case Code.VALUE5:
            return 5
        case Code.VALUE6:
            return 6
        case Code.VALUE7:
            return 7
        case Code.VALUE8:
            return 8
        case Code.VALUE9:
            return 9
        case Code.VALUE10:
            return 10
        case Code.VALUE11:
            return 11
        case Code.VALUE12:
            return 12
        case Code.VALUE13:
            return 13
        case Code.VALUE14:
            return 14
        case Code.VALUE15:
            return 15
        case Code.VALUE16:
            return 16
        case Code.VALUE17:
            return 17
        case Code.VALUE18:
            return 18
        case Code.VALUE19:
            return 19
        case Code.VALUE20:
            return 20
        case Code.VALUE21:
            return 21
        case Code.VALUE22:
            return 22
        case Code.VALUE23:
            return 23
        case Code.VALUE24:
            return 24
        case Code.VALUE25:
            return 25
        case Code.VALUE26:
            return 26
        case Code.VALUE27:
            return 27
        case Code.VALUE28:
            return 28
        case Code.VALUE29:
            return 29
        case Code.VALUE30:
            return 30
        case Code.VALUE31:
            return 31
        case Code.VALUE32:
            return 32
        case Code.VALUE33:
            return 33
        case Code.VALUE34:
            return 34
        case Code.VALUE35:
            return 35
        case Code.VALUE36:
            return 36
        case Code.VALUE37:
            return 37
        case Code.VALUE38:
            return 38
        case Code.VALUE39:
            return 39
        case Code.VALUE40:
            return 40
        case Code.VALUE41:
            return 41
        case Code.VALUE42:
            return 42
        case Code.VALUE43:
            return 43
        case Code.VALUE44:
            return 44
        case Code.VALUE45:
            return 45
        case Code.VALUE46:
            return 46
        case Code.VALUE47:
            return 47
        case Code.VALUE48:
            return 48
        case Code.VALUE49:
            return 49
        case Code.VALUE50:
            return 50
        case Code.VALUE51:
            return 51
        case Code.VALUE52:
            return 52
        case Code.VALUE53:
            return 53
        case Code.VALUE54:
            return 54
        case Code.VALUE55:
            return 55
        case Code.VALUE56:
            return 56
        case Code.VALUE57:
            return 57
        case Code.VALUE58:
            return 58
        case Code.VALUE59:
            return 59
        case Code.VALUE60:
            return 60
        case Code.VALUE61:
            return 61
        case Code.VALUE62:
            return 62
        case Code.VALUE63:
            return 63
        case Code.VALUE64:
            return 64
        case Code.VALUE65:
            return 65
        case Code.VALUE66:
            return 66
        case Code.VALUE67:
            return 67
        case Code.VALUE68:
            return 68
        case Code.VALUE69:
            return 69
        case Code.VALUE70:
            return 70
        case Code.VALUE71:
            return 71
        case Code.VALUE72:
            return 72
        case Code.VALUE73:
            return 73
        case Code.VALUE74:
            return 74
        case Code.VALUE75:
            return 75
        case Code.VALUE76:
            return 76
        case Code.VALUE77:
            return 77
        case Code.VALUE78:
            return 78
        case Code.VALUE79:
            return 79
        case Code.VALUE80:
            return 80
        case Code.VALUE81:
            return 81
        case Code.VALUE82:
            return 82
        case Code.VALUE83:
            return 83
        case Code.VALUE84:
            return 84
        case Code.VALUE85:
            return 85
        case Code.VALUE86:
            return 86
        case Code.VALUE87:
            return 87
        case Code.VALUE88:
            return 88
        case Code.VALUE89:
            return 89
        case Code.VALUE90:
            return 90
        case Code.VALUE91:
            return 91
        case Code.VALUE92:
            return 92
        case Code.VALUE93:
            return 93
        case Code.VALUE94:
            return 94
        case Code.VALUE95:
            return 95
        case Code.VALUE96:
            return 96
        case Code.VALUE97:
            return 97
        case Code.VALUE98:
            return 98
        case Code.VALUE99:
            return 99
        case Code.VALUE100:
            return 100
        case Code.VALUE101:
            return 101
        case Code.VALUE102:
            return 102
        case Code.VALUE103:
            return 103
        case Code.VALUE104:
            return 104
        case Code.VALUE105:
            return 105
        case Code.VALUE106:
            return 106
        case Code.VALUE107:
            return 107
        case Code.VALUE108:
            return 108
        case Code.VALUE109:
            return 109
        case Code.VALUE110:
            return 110
        case Code.VALUE111:
            return 111
        case Code.VALUE112:
            return 112
        case Code.VALUE113:
            return 113
        case Code.VALUE114:
            return 114
        case Code.VALUE115:
            return 115
        case Code.VALUE116:
            return 116
        case Code.VALUE117:
            return 117
        case Code.VALUE118:
            return 118
        case Code.VALUE119:
            return 119
        case Code.VALUE120:
            return 120
        case Code.VALUE121:
            return 121
        case Code.VALUE122:
            return 122
        case Code.VALUE123:
            return 123
        case Code.VALUE124:
            return 124
        case Code.VALUE125:
            return 125
        case Code.VALUE126:
            return 126
        case Code.VALUE127:
            return 127
        case Code.VALUE128:
            return 128
        case Code.VALUE129:
            return 129
        case Code.VALUE130:
            return 130
        case Code.VALUE131:
            return 131
        case Code.VALUE132:
            return 132
        case Code.VALUE133:
            return 133
        case Code.VALUE134:
            return 134
        case Code.VALUE135:
            return 135
        case Code.VALUE136:
            return 136
        case Code.VALUE137:
            return 137
        case Code.VALUE138:
            return 138
        case Code.VALUE139:
            return 139
        case Code.VALUE140:
            return 140
        case Code.VALUE141:
            return 141
        case Code.VALUE142:
            return 142
        case Code.VALUE143:
            return 143
        case Code.VALUE144:
            return 144
        case Code.VALUE145:
            return 145
        case Code.VALUE146:
            return 146
        case Code.VALUE147:
            return 147
        case Code.VALUE148:
            return 148
        case Code.VALUE149:
            return 149
        case Code.VALUE150:
            return 150
        case Code.VALUE151:
            return 151
        case Code.VALUE152:
            return 152
        case Code.VALUE153:
            return 153
        case Code.VALUE154:
            return 154
        case Code.VALUE155:
            return 155
        case Code.VALUE156:
            return 156
        case Code.VALUE157:
            return 157
        case Code.VALUE158:
            return 158
        case Code.VALUE159:
            return 159
        case Code.VALUE160:
            return 160
        case Code.VALUE161:
            return 161
        case Code.VALUE162:
            return 162
        case Code.VALUE163:
            return 163
        case Code.VALUE164:
            return 164
        case Code.VALUE165:
            return 165
        case Code.VALUE166:
            return 166
        case Code.VALUE167:
            return 167
        case Code.VALUE168:
            return 168
        case Code.VALUE169:
            return 169
        case Code.VALUE170:
            return 170
        case Code.VALUE171:
            return 171
        case Code.VALUE172:
            return 172
        case Code.VALUE173:
            return 173
        case Code.VALUE174:
            return 174
        case Code.VALUE175:
            return 175
        case Code.VALUE176:
            return 176
        case Code.VALUE177:
            return 177
        case Code.VALUE178:
            return 178
        case Code.VALUE179:
            return 179
        case Code.VALUE180:
            return 180
        case Code.VALUE181:
            return 181
        case Code.VALUE182:
            return 182
        case Code.VALUE183:
            return 183
        case Code.VALUE184:
            return 184
        case Code.VALUE185:
            return 185
        case Code.VALUE186:
            return 186
        case Code.VALUE187:
            return 187
        case Code.VALUE188:
            return 188
        case Code.VALUE189:
            return 189
        case Code.VALUE190:
            return 190
        case Code.VALUE191:
            return 191
        case Code.VALUE192:
            return 192
        case Code.VALUE193:
            return 193
        case Code.VALUE194:
            return 194
        case Code.VALUE195:
            return 195
        case Code.VALUE196:
            return 196
        case Code.VALUE197:
            return 197
        case Code.VALUE198:
            return 198
        case Code.VALUE199:
            return 199
        case Code.VALUE200:
            return 200
        case Code.VALUE201:
            return 201
        case Code.VALUE202:
            return 202
        case Code.VALUE203:
            return 203
        case Code.VALUE204:
            return 204
        case Code.VALUE205:
            return 205
        case Code.VALUE206:
            return 206
        case Code.VALUE207:
            return 207
        case Code.VALUE208:
            return 208
        case Code.VALUE209:
            return 209
        case Code.VALUE210:
            return 210
        case Code.VALUE211:
            return 211
        case Code.VALUE212:
            return 212
        case Code.VALUE213:
            return 213
        case Code.VALUE214:
            return 214
        case Code.VALUE215:
            return 215
        case Code.VALUE216:
            return 216
        case Code.VALUE217:
            return 217
        case Code.VALUE218:
            return 218
        case Code.VALUE219:
            return 219
        case Code.VALUE220:
            return 220
        case Code.VALUE221:
            return 221
        case Code.VALUE222:
            return 222
        case Code.VALUE223:
            return 223
        case Code.VALUE224:
            return 224
        case Code.VALUE225:
            return 225
        case Code.VALUE226:
            return 226
        case Code.VALUE227:
            return 227
        case Code.VALUE228:
            return 228
        case Code.VALUE229:
            return 229
        case Code.VALUE230:
            return 230
        case Code.VALUE231:
            return 231
        case Code.VALUE232:
            return 232
        case Code.VALUE233:
            return 233
        case Code.VALUE234:
            return 234
        case Code.VALUE235:
            return 235
        case Code.VALUE236:
            return 236
        case Code.VALUE237:
            return 237
        case Code.VALUE238:
            return 238
        case Code.VALUE239:
            return 239
        case Code.VALUE240:
            return 240
        case Code.VALUE241:
            return 241
        case Code.VALUE242:
            return 242
        case Code.VALUE243:
            return 243
        case Code.VALUE244:
            return 244
        case Code.VALUE245:
            return 245
        case Code.VALUE246:
            return 246
        case Code.VALUE247:
            return 247
        case Code.VALUE248:
            return 248
        case Code.VALUE249:
            return 249
        case Code.VALUE250:
            return 250
        case Code.VALUE251:
            return 251
        case Code.VALUE252:
            return 252
        case Code.VALUE253:
            return 253
        case Code.VALUE254:
            return 254
        case Code.VALUE255:
            return 255
        case Code.VALUE256:
            return 256
        case Code.VALUE257:
            return 257
        case Code.VALUE258:
            return 258
        case Code.VALUE259:
            return 259
        case Code.VALUE260:
            return 260
        case Code.VALUE261:
            return 261
        case Code.VALUE262:
            return 262
        case Code.VALUE263:
            return 263
        case Code.VALUE264:
            return 264
        case Code.VALUE265:
            return 265
        case Code.VALUE266:
            return 266
        case Code.VALUE267:
            return 267
        case Code.VALUE268:
            return 268
        case Code.VALUE269:
            return 269
        case Code.VALUE270:
            return 270
        case Code.VALUE271:
            return 271
        case Code.VALUE272:
            return 272
        case Code.VALUE273:
            return 273
        case Code.VALUE274:
            return 274
        case Code.VALUE275:
            return 275
        case Code.VALUE276:
            return 276
        case Code.VALUE277:
            return 277
        case Code.VALUE278:
            return 278
        case Code.VALUE279:
            return 279
        case Code.VALUE280:
            return 280
        case Code.VALUE281:
            return 281
        case Code.VALUE282:
            return 282
        case Code.VALUE283:
            return 283
        case Code.VALUE284:
            return 284
        case Code.VALUE285:
            return 285
        case Code.VALUE286:
            return 286
        case Code.VALUE287:
            return 287
        case Code.VALUE288:
            return 288
        case Code.VALUE289:
            return 289
        case Code.VALUE290:
            return 290
        case Code.VALUE291:
            return 291
        case Code.VALUE292:
            return 292
        case Code.VALUE293:
            return 293
        case Code.VALUE294:
            return 294
        case Code.VALUE295:
            return 295
        case Code.VALUE296:
            return 296
        case Code.VALUE297:
            return 297
        case Code.VALUE298:
            return 298
        case Code.VALUE299:
            return 299
        case Code.VALUE300:
            return 300
        case Code.VALUE301:
            return 301
        case Code.VALUE302:
            return 302
        case Code.VALUE303:
            return 303
        case Code.VALUE304:
            return 304
        case Code.VALUE305:
            return 305
        case Code.VALUE306:
            return 306
        case Code.VALUE307:
            return 307
        case Code.VALUE308:
            return 308
        case Code.VALUE309:
            return 309
        case Code.VALUE310:
            return 310
        case Code.VALUE311:
            return 311
        case Code.VALUE312:
            return 312
        case Code.VALUE313:
            return 313
        case Code.VALUE314:
            return 314
        case Code.VALUE315:
            return 315
        case Code.VALUE316:
            return 316
        case Code.VALUE317:
            return 317
        case Code.VALUE318:
            return 318
        case Code.VALUE319:
            return 319
        case Code.VALUE320:
            return 320
        case Code.VALUE321:
            return 321
        case Code.VALUE322:
            return 322
        case Code.VALUE323:
            return 323
        case Code.VALUE324:
            return 324
        case Code.VALUE325:
            return 325
        case Code.VALUE326:
            return 326
        case Code.VALUE327:
            return 327
        case Code.VALUE328:
            return 328
        case Code.VALUE329:
            return 329
        case Code.VALUE330:
            return 330
        case Code.VALUE331:
            return 331
        case Code.VALUE332:
            return 332
        case Code.VALUE333:
            return 333
        case Code.VALUE334:
            return 334
        case Code.VALUE335:
            return 335
        case Code.VALUE336:
            return 336
        case Code.VALUE337:
            return 337
        case Code.VALUE338:
            return 338
        case Code.VALUE339:
            return 339
        case Code.VALUE340:
            return 340
        case Code.VALUE341:
            return 341
        case Code.VALUE342:
            return 342
        case Code.VALUE343:
            return 343
        case Code.VALUE344:
            return 344
        case Code.VALUE345:
            return 345
        case Code.VALUE346:
            return 346
        case Code.VALUE347:
            return 347
        case Code.VALUE348:
            return 348
        case Code.VALUE349:
            return 349
        case Code.VALUE350:
            return 350
        case Code.VALUE351:
            return 351
        case Code.VALUE352:
            return 352
        case Code.VALUE353:
            return 353
        case Code.VALUE354:
            return 354
        case Code.VALUE355:
            return 355
        case Code.VALUE356:
            return 356
        case Code.VALUE357:
            return 357
        case Code.VALUE358:
            return 358
        case Code.VALUE359:
            return 359
        case Code.VALUE360:
            return 360
        case Code.VALUE361:
            return 361
        case Code.VALUE362:
            return 362
        case Code.VALUE363:
            return 363
        case Code.VALUE364:
            return 364
        case Code.VALUE365:
            return 365
        case Code.VALUE366:
            return 366
        case Code.VALUE367:
            return 367
        case Code.VALUE368:
            return 368
        case Code.VALUE369:
            return 369
        case Code.VALUE370:
            return 370
        case Code.VALUE371:
            return 371
        case Code.VALUE372:
            return 372
        case Code.VALUE373:
            return 373
        case Code.VALUE374:
            return 374
        case Code.VALUE375:
            return 375
        case Code.VALUE376:
            return 376
        case Code.VALUE377:
            return 377
        case Code.VALUE378:
            return 378
        case Code.VALUE379:
            return 379
        case Code.VALUE380:
            return 380
        case Code.VALUE381:
            return 381
        case Code.VALUE382:
            return 382
        case Code.VALUE383:
            return 383
        case Code.VALUE384:
            return 384
        case Code.VALUE385:
            return 385
        case Code.VALUE386:
            return 386
        case Code.VALUE387:
            return 387
        case Code.VALUE388:
            return 388
        case Code.VALUE389:
            return 389
        case Code.VALUE390:
            return 390
        case Code.VALUE391:
            return 391
        case Code.VALUE392:
            return 392
        case Code.VALUE393:
            return 393
        case Code.VALUE394:
            return 394
        case Code.VALUE395:
            return 395
        case Code.VALUE396:
            return 396
        case Code.VALUE397:
            return 397
        case Code.VALUE398:
            return 398
        case Code.VALUE399:
            return 399
        case None:
            return -1
