// What the generated client needs of OkHttp 4, in terms of OkHttp 3, which is the one Debian has.
package okhttp4

import java.io.File
import okhttp3.Headers
import okhttp3.HttpUrl
import okhttp3.MediaType
import okhttp3.RequestBody
import okhttp3.Response

fun String.toHttpUrlOrNull(): HttpUrl? = HttpUrl.parse(this)
fun String.toMediaTypeOrNull(): MediaType? = MediaType.parse(this)
fun Map<String, String>.toHeaders(): Headers = Headers.of(this)
fun String.toRequestBody(type: MediaType?): RequestBody = RequestBody.create(type, this)
fun ByteArray.toRequestBody(type: MediaType? = null): RequestBody = RequestBody.create(type, this)
fun File.asRequestBody(type: MediaType?): RequestBody = RequestBody.create(type, this)

val Response.code get() = code()
val Response.message: String get() = message()
val Response.headers: Headers get() = headers()
val Response.body get() = body()
val HttpUrl.encodedPathSegments: List<String> get() = encodedPathSegments()
